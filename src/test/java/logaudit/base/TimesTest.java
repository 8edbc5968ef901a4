package logaudit.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      2026-08-06T10:00:30Z,      2026-08-06T10:00:30Z
      2026-08-06t10:00z,         2026-08-06T10:00:00Z
      2026-08-06 10:00 UTC,      2026-08-06T10:00:00Z
      2026-08-06 10:00:00 -0700, 2026-08-06T17:00:00Z
      2026-08-06T9:00,           2026-08-06T07:00:00Z
      2026-01-06,                2026-01-05T23:00:00Z
      24h,                       2026-08-09T00:00:00Z
      7 days ago,                2026-08-03T00:00:00Z
      30m,                       2026-08-09T23:30:00Z
      """)
  void readsTimes(String text, Instant expected) {
    Instant now = Instant.parse("2026-08-10T00:00:00Z");
    assertThat(Times.parse(text, ZoneId.of("Europe/Berlin"), now)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      2026-08-06T10:00,  names no time zone
      2026-08-06,        names no time zone
      2026-02-30T10:00Z, not a time that exists
      06/08/2026,        not a time
      24h,               not a time
      """)
  void changeTimeMustBeExact(String text, String cause) {
    assertThatThrownBy(() -> Times.parseChange(text))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0m", "10", "-1h", "1month", "99999999999999999999d"})
  void refusesWhatIsNoLength(String text) {
    assertThatThrownBy(() -> Times.duration(text)).isInstanceOf(UserError.class);
  }
}
