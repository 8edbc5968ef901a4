package logaudit.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logaudit.stack.Thresholds.ENOUGH;
import static logaudit.stack.Thresholds.MANY;
import static logaudit.stack.Thresholds.MOST;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logaudit.dedup.Batch;
import logaudit.dedup.Likeness;
import logaudit.dedup.Line;
import logaudit.dedup.Rewrites;
import logaudit.robots.RobotsPath;
import org.jspecify.annotations.Nullable;

/**
 * One visit's lines that show the same signs of a proxy. A layer with no sign of its own that
 * rewrites URLs leaves an echo of each page among them: the same answer at the same moment, under
 * another URL. Nothing shows which of the two the client sent, so they are doubted and not merged.
 */
final class Echoes {
  /** Keeps a busy client linear. */
  private static final int MAX_NEIGHBOURS = 16;

  private static final Pattern BETWEEN_WORDS = Pattern.compile("(%2[fF]|\\W)+");

  private final List<Line> lines = new ArrayList<>();
  private final List<Line> pages = new ArrayList<>();
  private final List<Line> botsPages = new ArrayList<>();
  private final Map<Long, Integer> linesByUrl = new HashMap<>();
  private final Map<String, Set<Long>> urlsByWord = new HashMap<>();

  /** Leaves out the lines that could be any client's. */
  static Collection<Echoes> in(List<Line> visit) {
    Map<Integer, Echoes> bySigns = new HashMap<>();
    for (Line line : visit) {
      if (!line.clientUnknown) {
        Echoes echoes = bySigns.computeIfAbsent(line.lane.signs(), unused -> new Echoes());
        echoes.lines.add(line);
        echoes.linesByUrl.merge(line.url, 1, Integer::sum);
        if (isPage(line)) {
          echoes.pages.add(line);
          if (line.claim != Line.PERSON) {
            echoes.botsPages.add(line);
          }
        }
      }
    }
    return bySigns.values();
  }

  /** Tells each log's witnesses whether most of the visit's pages in it have an echo. */
  void testify(Witnesses witnesses) {
    // A line with a twin is a repeat or a plain copy, and tells nothing of rewriting.
    Set<Line> twinned = new HashSet<>();
    for (int at = 0; at < pages.size(); at++) {
      Line page = pages.get(at);
      for (Line other : near(pages, at)) {
        if (other.url == page.url && !isScript(page)) {
          twinned.add(page);
        }
      }
    }
    Map<Integer, Share> echoed = new HashMap<>();
    for (int at = 0; at < pages.size(); at++) {
      Line page = pages.get(at);
      if (!twinned.contains(page)) {
        echoed.merge(
            page.lane.log(), Share.of(hasEcho(page, near(pages, at), twinned)), Share::plus);
      }
    }
    echoed.forEach((log, share) -> witnesses.add(log, share.exceeds(MOST)));
  }

  private boolean hasEcho(Line page, List<Line> near, Set<Line> twinned) {
    for (Line other : near) {
      if (!twinned.contains(other)
          && areAlike(page, other)
          && (near.size() == 1 || belongTogether(page, other))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Gives each bot's page, with the one that was sent as many bytes at that moment if no third URL
   * was. A layer that rewrites only some pages leaves too few echoes to show in another way.
   */
  void forEachExact(BiConsumer<Line, @Nullable Line> pageAndEcho) {
    Map<Long, Set<Long>> urlsBySize = new HashMap<>();
    for (Line page : botsPages) {
      urlsBySize.computeIfAbsent(page.size, unused -> new HashSet<>()).add(page.url);
    }
    for (int at = 0; at < botsPages.size(); at++) {
      Line page = botsPages.get(at);
      boolean rare =
          page.status == 200
              && page.size > 0
              && urlsBySize.getOrDefault(page.size, Set.of()).size() == 2;
      pageAndEcho.accept(
          page,
          !rare
              ? null
              : near(botsPages, at).stream()
                  .filter(other -> other.size == page.size && areAlike(page, other))
                  .findFirst()
                  .orElse(null));
    }
  }

  /** Many crawlers fetch robots.txt and a page at once. */
  private static boolean isPage(Line line) {
    byte[] target = line.target;
    return !line.isAsset()
        && !line.isRedirect()
        && !Rewrites.isExtra(line)
        && !RobotsPath.is(target, 0, target.length);
  }

  private static List<Line> near(List<Line> lines, int index) {
    Line line = lines.get(index);
    List<Line> near = new ArrayList<>();
    int end = Math.min(lines.size(), index + MAX_NEIGHBOURS);
    for (int at = Math.max(0, index - MAX_NEIGHBOURS); at < end; at++) {
      Line other = lines.get(at);
      if (other.position != line.position && Math.abs(other.start - line.start) <= Batch.NEAR) {
        near.add(other);
      }
    }
    return near;
  }

  private static boolean areAlike(Line one, Line other) {
    return one.url != other.url
        && Math.abs(one.start - other.start) <= Batch.AT_ONCE
        && Likeness.SAME.key(one) == Likeness.SAME.key(other)
        && Likeness.compatible(one, other);
  }

  /** Whether many different pages may all have been rewritten to this line's URL. */
  private boolean isScript(Line line) {
    return linesByUrl.size() > ENOUGH
        && new Share(linesByUrl.getOrDefault(line.url, 0), lines.size()).proves(MANY);
  }

  /**
   * A fast crawler has many lines at each moment. But it keeps to one protocol, and its
   * neighbouring URLs seldom share a word that no other URL has.
   */
  private boolean belongTogether(Line one, Line other) {
    if (one.lane.protocol() != other.lane.protocol() || isScript(one) || isScript(other)) {
      return true;
    }
    if (urlsByWord.isEmpty()) {
      for (Line line : lines) {
        words(line)
            .forEach(
                word -> urlsByWord.computeIfAbsent(word, unused -> new HashSet<>()).add(line.url));
      }
    }
    Set<Long> both = Set.of(one.url, other.url);
    return words(one).anyMatch(word -> both.equals(urlsByWord.get(word)));
  }

  private static Stream<String> words(Line line) {
    return BETWEEN_WORDS
        .splitAsStream(new String(line.target, UTF_8))
        .filter(word -> !word.isEmpty());
  }

  /**
   * Marks the lines in these logs. A slow answer lies far from its echo, so all are in doubt. But a
   * caller with many lines and few close pairs was plainly not copied.
   */
  void doubt(Set<Integer> logs) {
    List<Line> suspects =
        lines.stream()
            .filter(line -> logs.contains(line.lane.log()) && Rewrites.originalOf(line) == null)
            .toList();
    long close = IntStream.range(0, lines.size()).filter(at -> !near(lines, at).isEmpty()).count();
    if (lines.size() >= ENOUGH && !new Share(close, lines.size()).exceeds(MANY)) {
      return;
    }
    boolean second = false;
    for (Line line : suspects) {
      boolean extra = Rewrites.isExtra(line);
      line.doubts =
          (linesByUrl.size() > 1 ? Line.URL_IN_DOUBT : 0)
              | (second || extra ? Line.MAY_BE_COPY : 0);
      second ^= !extra;
    }
  }
}
