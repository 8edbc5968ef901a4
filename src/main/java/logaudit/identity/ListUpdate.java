package logaudit.identity;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import logaudit.base.UserError;
import logaudit.base.net.AddressBlock;
import logaudit.base.net.AddressRanges;
import logaudit.base.web.Web;
import logaudit.base.web.WebResponse;
import logaudit.base.web.WebUrls;
import logaudit.crawler.Crawler;
import org.jspecify.annotations.Nullable;

/**
 * What came of downloading one crawler's address list.
 *
 * @param ranges how many the new list holds
 * @param error why it failed
 */
public record ListUpdate(String crawler, Outcome outcome, int ranges, @Nullable String error) {
  private static final int PARALLEL_DOWNLOADS = 8;

  /** The state of the crawler's file afterwards. */
  public enum Outcome {
    UPDATED,
    /** The download failed, and the old list stays. */
    KEPT,
    /** The download failed, and there is no old list. */
    MISSING
  }

  private record Download(@Nullable ListVersion list, @Nullable String error) {}

  /** Downloads these crawlers' lists into the cache, fetching each distinct URL once. */
  public static List<ListUpdate> run(List<Crawler> crawlers, CacheFolder cache) {
    List<String> urls = crawlers.stream().flatMap(crawler -> crawler.rangeUrls().stream()).toList();
    Map<String, Download> downloads = Workers.map(urls, PARALLEL_DOWNLOADS, ListUpdate::download);
    List<ListUpdate> updates = new ArrayList<>();
    for (Crawler crawler : crawlers) {
      updates.add(store(crawler, crawler.rangeUrls().stream().map(downloads::get).toList(), cache));
    }
    return updates;
  }

  private static ListUpdate store(Crawler crawler, List<Download> downloads, CacheFolder cache) {
    List<ListVersion> parts = new ArrayList<>();
    for (Download download : downloads) {
      if (download.list() == null) {
        Outcome outcome = Files.exists(cache.listOf(crawler)) ? Outcome.KEPT : Outcome.MISSING;
        return new ListUpdate(crawler.name(), outcome, 0, download.error());
      }
      parts.add(download.list());
    }
    ListVersion latest = joined(parts);
    List<ListVersion> versions = extended(history(crawler, cache), latest);
    cache.replace(cache.listOf(crawler), out -> ListJson.write(versions, out));
    return new ListUpdate(crawler.name(), Outcome.UPDATED, latest.ranges().blocks().size(), null);
  }

  /** Several lists as one, with the date of the oldest. */
  private static ListVersion joined(List<ListVersion> parts) {
    Instant oldest = parts.stream().map(ListVersion::created).min(Instant::compareTo).orElseThrow();
    List<AddressBlock> blocks = new ArrayList<>();
    parts.forEach(part -> blocks.addAll(part.ranges().blocks()));
    return new ListVersion(oldest, now(), new AddressRanges(blocks));
  }

  private static List<ListVersion> history(Crawler crawler, CacheFolder cache) {
    try {
      return cache.versionsOf(crawler);
    } catch (UserError damaged) {
      // Every run warns of a damaged list, and names this download as the remedy.
      return List.of();
    }
  }

  private static List<ListVersion> extended(List<ListVersion> history, ListVersion latest) {
    List<ListVersion> versions = new ArrayList<>(history);
    if (!versions.isEmpty()) {
      ListVersion last = versions.remove(versions.size() - 1);
      List<AddressBlock> dropped =
          last.ranges().blocks().stream().filter(block -> !latest.ranges().covers(block)).toList();
      versions.add(new ListVersion(last.created(), last.seen(), new AddressRanges(dropped)));
    }
    versions.add(latest);
    return versions;
  }

  /** One at a time, because a list takes ten times its size while it is read. */
  private static synchronized ListVersion parse(byte[] body, String url) throws IOException {
    List<ListVersion> versions = ListText.read(new ByteArrayInputStream(body), url, now());
    return versions.get(versions.size() - 1);
  }

  private static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS);
  }

  private static Download download(String url) {
    try {
      WebResponse response = new Web(Web.OWN_AGENT, ListText.MAX_BYTES).follow(WebUrls.parse(url));
      if (response.status() != 200) {
        return new Download(null, url + " answered " + response.status() + ".");
      }
      if (response.cut()) {
        throw ListText.tooLarge(url);
      }
      return new Download(parse(response.body(), url), null);
    } catch (UserError | IOException e) {
      return new Download(null, e.getMessage());
    }
  }
}
