package logaudit.probe;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.base.web.WebResponse;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Reads an answer as a web page. */
final class PageMarkup {
  private static final Pattern CHARSET = Pattern.compile("charset=\"?([a-z0-9][-\\w.:]*)");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+|\\p{N}+");

  private PageMarkup() {}

  static boolean isHtml(WebResponse answer) {
    return type(answer).isEmpty() || type(answer).contains("html");
  }

  /** An empty document for what is not HTML. */
  static Document parse(WebResponse answer) {
    Matcher named = CHARSET.matcher(type(answer));
    String charset = named.find() && Charset.isSupported(named.group(1)) ? named.group(1) : null;
    byte[] body = isHtml(answer) ? answer.body() : new byte[0];
    try {
      Document page = Jsoup.parse(new ByteArrayInputStream(body), charset, answer.url().toString());
      page.select("template").remove();
      return page;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In lower case, with every number as 0, so that a clock or counter changes nothing. */
  static List<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .map(word -> Character.isDigit(word.charAt(0)) ? "0" : word)
        .toList();
  }

  private static String type(WebResponse answer) {
    return String.join(",", answer.header("Content-Type")).toLowerCase(Locale.ROOT);
  }
}
