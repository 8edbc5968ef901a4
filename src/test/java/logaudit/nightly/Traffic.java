package logaudit.nightly;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Combined-format lines of people and of fleets, all with a browser's header. */
public final class Traffic {
  private static final String FLEET =
      "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:121.0) Gecko/20100101 Firefox/121.0";
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  private Traffic() {}

  public static String line(
      String client, Instant time, String target, String referer, String agent) {
    return "%s - - [%s] \"GET %s HTTP/1.1\" 200 512 \"%s\" \"%s\"\n"
        .formatted(client, STAMP.format(time), target, referer, agent);
  }

  /**
   * Each third shows one sign of a person alone: an asset, a link from a URL with a secret, or a
   * click id. Google sent the first third. At most 250.
   */
  public static String people(Instant start, int count) {
    StringBuilder lines = new StringBuilder();
    String site = "https://shop.example";
    for (int at = 0; at < count; at++) {
      String client = "198.51.100." + (at + 1);
      Instant time = start.plusSeconds(30L * at);
      Instant later = time.plusSeconds(5);
      if (at % 3 == 0) {
        lines.append(line(client, time, "/news/" + at, "https://www.google.com/", Server.PERSON));
        lines.append(line(client, later, "/site.css", site + "/news/" + at, Server.PERSON));
      } else if (at % 3 == 1) {
        String list = "/list/" + at + "?page=2&token=Hush" + at;
        lines.append(line(client, time, list, "-", Server.PERSON));
        lines.append(line(client, later, list + "&more=1", site + list, Server.PERSON));
      } else {
        String ad = "/offer/" + at + "?gclid=Cj0KCQjw8aB3xY7zQ1mN5pL9Hush" + at;
        lines.append(line(client, time, ad, "-", Server.PERSON));
      }
    }
    return lines.toString();
  }

  /** One request from each address, for URLs in this folder. */
  public static String fleet(Instant start, int addresses, String folder) {
    StringBuilder lines = new StringBuilder();
    for (int at = 0; at < addresses; at++) {
      String client = "2001:db8:%x::1".formatted(at + 1);
      lines.append(
          line(client, start.plusSeconds(3600L * at / addresses), folder + at, "-", FLEET));
    }
    return lines.toString();
  }
}
