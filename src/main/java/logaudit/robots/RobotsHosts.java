package logaudit.robots;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import logaudit.base.Hosts;
import org.jspecify.annotations.Nullable;

/** Decides which host each given robots.txt is for. The audit, explain and nightly all ask here. */
public final class RobotsHosts {
  /** Stands for the site whose host no file names. Each command knows best which site that is. */
  public static final String MAIN = "";

  /** What a file, loaded or not, says of its place. */
  public interface Placed {
    /** As the user wrote it, before the =. */
    @Nullable String host();

    @Nullable String urlHost();

    @Nullable Instant liveFrom();

    RobotsFile file();
  }

  private RobotsHosts() {}

  /** Files without a HOST= are versions of the main site's, unless they cannot all be. */
  public static <T extends Placed> Map<String, List<T>> byHost(List<T> files) {
    List<T> unnamed = files.stream().filter(file -> file.host() == null).toList();
    boolean severalUrls =
        unnamed.stream().map(Placed::urlHost).filter(Objects::nonNull).distinct().count() > 1;
    boolean severalUndated = unnamed.stream().filter(file -> file.liveFrom() == null).count() > 1;
    Map<String, List<T>> byHost = new TreeMap<>();
    for (T file : files) {
      String host =
          file.host() == null && (severalUrls || severalUndated) ? ownHost(file) : file.host();
      byHost
          .computeIfAbsent(Objects.requireNonNullElse(host, MAIN), unused -> new ArrayList<>())
          .add(file);
    }
    return byHost;
  }

  private static @Nullable String ownHost(Placed file) {
    return file.urlHost() != null
        ? file.urlHost()
        : sitemapHosts(file.file()).stream().findFirst().orElse(null);
  }

  /** The hosts of its Sitemap lines, in order. */
  public static List<String> sitemapHosts(RobotsFile file) {
    return file.sitemaps().stream().map(Hosts::normalise).filter(host -> !host.isEmpty()).toList();
  }
}
