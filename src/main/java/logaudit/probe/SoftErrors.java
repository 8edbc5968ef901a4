package logaudit.probe;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.web.Web;
import logaudit.base.web.WebResponse;
import logaudit.base.web.WebUrls;

/** Tells an error page that answers 200 from a real page, by asking for URLs that cannot exist. */
final class SoftErrors {
  private static final String NO_SUCH_PAGE = "logaudit-qzxvkwjhqpfmzt";
  private static final double SIMILAR = 0.7;
  private static final int BARE_NOTICE_WORDS = 20;
  private static final int SHORT_PAGE_WORDS = 50;

  private record Request(URI url, String agent) {}

  private final Map<Request, Optional<PageText>> fetched = new HashMap<>();

  void check(URI asked, WebResponse answer, Web web, Remarks remarks) {
    PageText page = PageText.of(answer);
    URI beside = WebUrls.resolve(answer.url(), NO_SUCH_PAGE);
    URI atRoot = WebUrls.resolve(answer.url(), "/" + NO_SUCH_PAGE);
    boolean isHome = answer.url().getRawPath().equals("/");
    boolean notice = page.errorWording() && page.words().size() <= SHORT_PAGE_WORDS && !isHome;
    String evidence;
    if (page.errorHeadline() && likeness(page, beside, web) >= SIMILAR) {
      evidence = sameAs(beside);
    } else if (page.errorHeadline() && isBareNotice(page)) {
      evidence = "says only that the page is missing";
    } else if (likeness(page, atRoot, web) < (notice ? SIMILAR : 1)) {
      return;
    } else if (notice || !isCatchAll(page, atRoot, web)) {
      evidence = sameAs(atRoot);
    } else {
      remarks.note(
          "A URL that cannot exist leads to this page too, so that does not prove that "
              + (asked + " exists."));
      return;
    }
    remarks.find(
        FindingCode.SOFT_404,
        Severity.WARNING,
        "%s answered %s to %s, but %s. Search engines drop such a page and keep crawling it."
            .formatted(answer.url(), answer.status(), remarks.crawler(), evidence),
        "Answer 404 or 410 for a page that does not exist.");
  }

  private static boolean isBareNotice(PageText page) {
    return page.words().size() <= BARE_NOTICE_WORDS && !page.article();
  }

  private static String sameAs(URI missing) {
    return "shows the same error page as " + missing + ", which cannot exist";
  }

  /** A real page that the site also gives for unknown URLs: a shell, the home page or a login. */
  private boolean isCatchAll(PageText page, URI missing, Web web) {
    boolean shell = page.scripted() && page.words().size() <= SHORT_PAGE_WORDS;
    boolean redirected =
        fetch(missing, web).filter(other -> !other.url().equals(missing)).isPresent();
    return shell || redirected || likeness(page, WebUrls.resolve(missing, "/"), web) >= SIMILAR;
  }

  private double likeness(PageText page, URI other, Web web) {
    return fetch(other, web).map(page::likeness).orElse(0.0);
  }

  private Optional<PageText> fetch(URI url, Web web) {
    return fetched.computeIfAbsent(
        new Request(url, web.userAgent()),
        request -> web.trace(url, Web.MAX_REDIRECTS).arrival().map(PageText::of));
  }
}
