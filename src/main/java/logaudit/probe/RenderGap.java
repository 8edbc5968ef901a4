package logaudit.probe;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Words;
import logaudit.base.web.Web;
import logaudit.base.web.WebUrls;
import logaudit.probe.Probe.Rendering;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.TextNode;

/** Compares a page as it was served with the page after its scripts ran. */
final class RenderGap {
  private RenderGap() {}

  static Rendering between(Document served, Document rendered) {
    Document shown = rendered.clone();
    shown.select("noscript, template").remove();
    Set<String> links = links(shown);
    links.removeAll(links(served));

    // By pairs of words, since a script that only wraps or moves text has produced none.
    List<String> words = PageMarkup.words(String.join(" ", texts(served)));
    Set<String> known = new HashSet<>(words);
    known.addAll(pairs(words));
    List<String> texts =
        texts(shown).stream()
            .filter(
                text -> {
                  List<String> own = PageMarkup.words(text);
                  return !known.containsAll(own) || !known.containsAll(pairs(own));
                })
            .distinct()
            .toList();
    return new Rendering(List.copyOf(links), texts);
  }

  private static Set<String> links(Document page) {
    Set<String> links = new LinkedHashSet<>();
    for (String href : page.select("a[href]:not([href^=#])").eachAttr("abs:href")) {
      WebUrls.tryParse(href).map(Urls::key).ifPresent(links::add);
    }
    return links;
  }

  private static List<String> texts(Document page) {
    return page.body().nodeStream(TextNode.class).map(node -> node.text().strip()).toList();
  }

  private static List<String> pairs(List<String> words) {
    List<String> pairs = new ArrayList<>();
    for (int at = 1; at < words.size(); at++) {
      pairs.add(words.get(at - 1) + " " + words.get(at));
    }
    return pairs;
  }

  static Rendering check(URI url, Document served, Document rendered, Web web, Remarks remarks) {
    Rendering gap = between(served, rendered);
    if (isEmpty(gap)) {
      return gap;
    }
    // The browser fetched a copy of its own, in which a random teaser would look scripted.
    boolean varies =
        web.trace(url, 0)
            .arrival()
            .filter(again -> isEmpty(between(served, PageMarkup.parse(again))))
            .isEmpty();
    remarks.find(
        FindingCode.RENDER_GAP,
        varies ? Severity.INFO : Severity.WARNING,
        "At %s, only scripts produce %s and %s. %s misses them unless it runs scripts."
                .formatted(
                    url,
                    Words.count(gap.links().size(), "link"),
                    Words.count(gap.texts().size(), "text passage"),
                    remarks.crawler())
            + (varies
                ? " The server's HTML also changes between fetches, which may explain it."
                : ""),
        "Put the links and text that matter into the HTML that the server sends.");
    return gap;
  }

  private static boolean isEmpty(Rendering gap) {
    return gap.links().isEmpty() && gap.texts().isEmpty();
  }
}
