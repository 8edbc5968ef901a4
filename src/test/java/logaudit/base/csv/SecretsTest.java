package logaudit.base.csv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  private static final Secrets SECRETS = Secrets.load(null);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /r?reset_token=abc&colour=red&Email=x        | /r?reset_token=(hidden)&colour=red&Email=(hidden)
      /r?pin=1&reset_code=2&authorization=3 | /r?pin=(hidden)&reset_code=(hidden)&authorization=(hidden)
          /r?apiKey=1&user%5Bpassword%5D=2             | /r?apiKey=(hidden)&user%5Bpassword%5D=(hidden)
      /r?to=ann%40example.com&x=ann%2540example.com | /r?to=(hidden)&x=(hidden)
      /r?k=9f86d081884c7d659a2feaa0c55ad015        | /r?k=(hidden)
      /r?k=123e4567-e89b-12d3-a456-426614174000    | /r?k=(hidden)
      /r?k=xY3-aB9_qW2-eR5_tZ8-uI1                 | /r?k=(hidden)
      /r?ann@example.com                           | /r?(hidden)
      /login?next=%2Freset%3Ftoken%3Dabc           | /login?next=(hidden)
      /cart;jsessionid=AB12                        | /cart;jsessionid=(hidden)
      /users/ann@example.com/edit                  | /users/(hidden)/edit
      /reset/9f86d081884c7d659a2feaa0c55ad015      | /reset/(hidden)
      """)
  void hidesSecrets(String url, String shown) {
    assertThat(SECRETS.hide(url)).isEqualTo(shown);
    assertThat(SECRETS.hide(shown)).isEqualTo(shown);
    assertThat(Secrets.SHOWN.hide(url)).isEqualTo(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/p?country_code=de&keyword=mug&author=3&page=2",
        "/p?q=blue+mugs+for+the+kitchen&sku=AB-1234",
        "/p?slug=the-10-best-gifts-of-2026-for-dad",
        "/img/logo@2x.png",
        "/js/app.9f86d081884c7d659a2f.js",
        "/p?next=%2Fshop%2Fmugs",
        "/p?token=&a=%zz&&="
      })
  void leavesTheRest(String url) {
    assertThat(SECRETS.hide(url)).isEqualTo(url);
  }
}
