package logaudit.sitemap;

import java.io.File;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.base.web.Web;
import logaudit.base.web.WebUrls;

/** Reads a sitemap, or an index and all that it leads to, and keeps none of their pages. */
public final class Sitemaps {
  /** Four times what the protocol allows, for lists that users make themselves. */
  private static final int MAX_MEGABYTES = 4 * SitemapReader.PROTOCOL_MEGABYTES;

  private static final int MAX_FILES = SitemapParser.MAX_CHILDREN + 1;
  private static final Duration MAX_FETCH_TIME = Duration.ofMinutes(5);

  /**
   * What was read.
   *
   * @param pages with repeats
   * @param invalid entries left out because they are no http or https URL
   */
  public record Totals(int files, long pages, long invalid) {}

  private final SitemapReader reader;
  private final Web web;
  private final Set<String> known = new HashSet<>();
  private final Queue<Supplier<SitemapFile>> waiting = new ArrayDeque<>();

  Sitemaps(Web web, Consumer<String> absoluteUrl) {
    this.web = web.within(MAX_FETCH_TIME);
    reader = new SitemapReader(MAX_MEGABYTES, url -> absoluteUrl.accept(url.toString()));
  }

  /**
   * Gives each listed URL, as {@link WebUrls#parse} spells it, as often as it is listed. Any file
   * that cannot be read is a {@link UserError}, since a partial list would give wrong figures.
   *
   * @param source a local file or a URL
   */
  public static Totals forEachPage(String source, Consumer<String> absoluteUrl) {
    return new Sitemaps(new Web(Web.OWN_AGENT, 0), absoluteUrl).walk(source);
  }

  Totals walk(String source) {
    if (WebUrls.isUrl(source)) {
      addUrl(WebUrls.parse(source), web);
    } else {
      addFile(localFile(source));
    }
    long pages = 0;
    long invalid = 0;
    while (!waiting.isEmpty()) {
      SitemapFile file = waiting.remove().get();
      pages += file.pages();
      invalid += file.invalid();
      if (known.size() > MAX_FILES) {
        throw new UserError(
            "%s leads to over %s. Give a smaller index."
                .formatted(source, Words.count(SitemapParser.MAX_CHILDREN, "sitemap")));
      }
    }
    return new Totals(known.size(), pages, invalid);
  }

  private static Path localFile(String source) {
    if (new File(source).isDirectory()) {
      throw new UserError(source + " is a folder. Give the sitemap or the index in it.");
    }
    try {
      return Path.of(source);
    } catch (InvalidPathException e) {
      throw new UserError("cannot read " + source + ": it is not a valid file name.", e);
    }
  }

  private void addUrl(URI url, Web client) {
    if (known.add(url.toString())) {
      waiting.add(() -> fetch(url, client));
    }
  }

  private SitemapFile fetch(URI url, Web client) {
    SitemapReader.Fetched fetched = reader.fetch(url, client);
    Web onward = client.after(fetched.answer());
    for (String child : fetched.file().children()) {
      addUrl(WebUrls.resolve(fetched.answer().url(), child), onward);
    }
    return fetched.file();
  }

  private void addFile(Path file) {
    if (known.add(file.toAbsolutePath().normalize().toString())) {
      waiting.add(() -> read(file));
    }
  }

  private SitemapFile read(Path file) {
    SitemapFile content = reader.read(file);
    List<String> children = content.children().stream().distinct().toList();
    SavedCopies copies = new SavedCopies(file, children);
    for (String child : children) {
      Path copy = copies.of(child).orElse(null);
      if (copy != null) {
        addFile(copy);
      } else if (WebUrls.isUrl(child)) {
        addUrl(WebUrls.parse(child), web);
      } else {
        throw new UserError(
            file + " names the sitemap " + child + ", which is no URL and no file beside it.");
      }
    }
    return content;
  }
}
