package logaudit.probe;

import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logaudit.base.web.WebResponse;
import org.jsoup.nodes.Document;

/**
 * What a page says, without its menus.
 *
 * @param errorHeadline its title or first heading says that it is missing, and nothing else
 * @param errorWording its text, outside links, says that something is missing
 * @param scripted it has scripts that could fill it
 */
record PageText(
    URI url,
    List<String> words,
    boolean errorHeadline,
    boolean errorWording,
    boolean scripted,
    boolean article) {

  private static final String MISSING =
      "(not found|(cannot|can't|could not|couldn't) be found|(does not|doesn't) exist"
          + "|no longer (exists|available)|nicht gefunden|introuvable|non trouvée?"
          + "|no encontrad[ao]|não encontrad[ao]|non trovat[ao]|niet gevonden)";
  private static final String CANNOT_FIND = "(cannot|can't|could not|couldn't) find";
  private static final Pattern WORDING =
      Pattern.compile(MISSING + "|" + CANNOT_FIND + "|nothing (found|here)|no such page");
  private static final Pattern HEADLINE =
      Pattern.compile(
          "((oops|whoops|sorry|error|404)\\W*){0,3}"
              + ("(((this|that|the) )?(requested )?(\\p{L}+ )?((is|was) )?" + MISSING)
              + ("|we " + CANNOT_FIND + " (this|that|the) \\p{L}+|nothing found|404( error)?)")
              + "\\W*(404\\W*)?");
  private static final Pattern TITLE_PARTS = Pattern.compile(" [-|–—·] ");

  static PageText of(WebResponse answer) {
    Document page = PageMarkup.parse(answer);
    boolean scripted = page.selectFirst("script:not([type*=json])") != null;
    page.select("noscript, [hidden], nav, footer, aside, header:not(:has(h1))").remove();
    List<String> words = PageMarkup.words(page.title() + " " + page.body().text());
    List<String> headings = page.select("h1").eachText();
    // "404 Not Found | Glossary" over the heading "What a 404 means" is an article's title.
    Stream<String> headlines =
        headings.isEmpty()
            ? TITLE_PARTS.splitAsStream(page.title())
            : Stream.concat(headings.stream().limit(2), Stream.of(page.title()));
    boolean errorHeadline = headlines.anyMatch(line -> HEADLINE.matcher(plain(line)).matches());
    page.select("a").remove();
    boolean errorWording = WORDING.matcher(plain(page.text())).find();
    boolean article = page.selectFirst("article") != null;
    return new PageText(answer.url(), words, errorHeadline, errorWording, scripted, article);
  }

  private static String plain(String text) {
    return text.toLowerCase(Locale.ROOT).replace('’', '\'');
  }

  /** The share of their words that both have, leaving out those that only repeat the URL. */
  double likeness(PageText other) {
    Set<String> echoes = new HashSet<>(PageMarkup.words(url.getPath() + " " + url.getQuery()));
    echoes.addAll(PageMarkup.words(other.url.getPath()));
    Set<String> either = new HashSet<>(words);
    either.addAll(other.words);
    either.removeAll(echoes);
    Set<String> both = new HashSet<>(either);
    both.retainAll(new HashSet<>(words));
    both.retainAll(new HashSet<>(other.words));
    return either.isEmpty() ? 0 : (double) both.size() / either.size();
  }
}
