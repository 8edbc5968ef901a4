package logaudit.audit.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import logaudit.base.TimeRange;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class WindowsTest {
  private static final List<String> ZONES =
      List.of("Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "America/St_Johns");
  private static final int[] MINUTES = {10, 25, 60, 90, 120, 150, 360, 420, 720, 1440};

  @Property(tries = 200, seed = "12")
  void windowsNeitherOverlapNorLeaveHolesWhenTheClocksChange(
      @ForAll @IntRange(max = 3) int zoneIndex,
      @ForAll @IntRange(max = 9) int lengthIndex,
      @ForAll boolean secondChange) {
    ZoneId zone = ZoneId.of(ZONES.get(zoneIndex));
    Instant change =
        zone.getRules()
            .nextTransition(
                Instant.parse(secondChange ? "2026-07-01T00:00:00Z" : "2026-01-01T00:00:00Z"))
            .getInstant();
    Windows windows = new Windows(Duration.ofMinutes(MINUTES[lengthIndex]), zone);
    long end = change.plus(Duration.ofDays(2)).toEpochMilli();
    long time = change.minus(Duration.ofDays(2)).toEpochMilli();
    for (TimeRange window = windows.around(time); time < end; time += 300_000) {
      TimeRange next = windows.around(time);
      assertThat(next.contains(time)).isTrue();
      assertThat(next.equals(window) || next.from() == window.to())
          .as("%s after %s", next, window)
          .isTrue();
      window = next;
    }
  }
}
