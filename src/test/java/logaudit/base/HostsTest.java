package logaudit.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostsTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      Shop.Example.:443,                    shop.example
      HTTPS://me:pw@Shop.example:8443/a@b,  shop.example
      shop.example/r?u=http://other.example, shop.example
      bücher.example,                       xn--bcher-kva.example
      [2001:DB8::1]:80,                     [2001:db8::1]
      [2001:db8::1],                        [2001:db8::1]
      2001:db8::1,                          2001:db8::1
      '',                                   ''
      """)
  void givesOneSpelling(String text, String expected) {
    assertThat(Hosts.normalise(text)).isEqualTo(expected);
  }
}
