package logaudit;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A line of a combined log, for tests to vary one field at a time. */
public final class Hit {
  public static final Instant START = Instant.parse("2026-08-06T10:00:00Z");
  public static final String GPTBOT =
      "Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)";
  public static final String GOOGLEBOT =
      "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
  public static final String BINGBOT =
      "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)";
  public static final String FIREFOX =
      "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
  public static final String ROBOTS = "User-agent: *\nDisallow: /cart\n";

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

  private final long second;
  private final String url;
  private String prefix = "";
  private String client = "192.0.2.1";
  private String method = "GET";
  private String protocol = "1.1";
  private int status = 200;
  private long size = 5000;
  private String referer = "-";
  private String agent = GPTBOT;
  private String tail = "";

  private Hit(long second, String url) {
    this.second = second;
    this.url = url;
  }

  public static Hit at(long second, String url) {
    return new Hit(second, url);
  }

  public Hit from(String address) {
    client = address;
    return this;
  }

  public Hit by(String userAgent) {
    agent = userAgent;
    return this;
  }

  public Hit method(String name) {
    method = name;
    return this;
  }

  public Hit http(String version) {
    protocol = version;
    return this;
  }

  public Hit status(int code) {
    status = code;
    return this;
  }

  public Hit size(long bytes) {
    size = bytes;
    return this;
  }

  public Hit referer(String page) {
    referer = page;
    return this;
  }

  public Hit host(String name) {
    prefix = name + ":443 ";
    return this;
  }

  public Hit forwardedFor(String address) {
    tail = " \"" + address + "\"";
    return this;
  }

  @Override
  public String toString() {
    return prefix
        + client
        + " - - ["
        + STAMP.format(START.plusSeconds(second))
        + "] \""
        + method
        + " "
        + url
        + " HTTP/"
        + protocol
        + "\" "
        + status
        + " "
        + size
        + " \""
        + referer
        + "\" \""
        + agent
        + "\""
        + tail;
  }
}
