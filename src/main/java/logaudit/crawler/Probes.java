package logaudit.crawler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import logaudit.base.HttpStatus;
import logaudit.base.Targets;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.RuleFiles;
import org.jspecify.annotations.Nullable;

/** The paths that scanners try: rules/probes.csv. Immutable. */
public final class Probes implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int ASCII = 128;

  /** From the surest sign to the weakest. */
  private enum Kind {
    /** No page links to it, so asking for it is a probe whatever the answer. */
    SECRET,
    /** A site that has it would not refuse it, so asking is a probe unless it was served. */
    LEFTOVER,
    /** A site may really run it, so asking is a probe only where it is not there. */
    SOFTWARE
  }

  /** How a text must fit the name of a folder or file in the path. */
  private enum Match {
    NAME,
    START,
    END
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Probe(Kind kind, Match match, byte[] text) implements Serializable {}

  // By the two bytes at one end of a text, the outer first. Most names find no probe there.
  private final Probe[][] byStart = new Probe[ASCII * ASCII][];
  private final Probe[][] byEnd = new Probe[ASCII * ASCII][];

  public Probes(@Nullable Path rulesDir) {
    Arrays.fill(byStart, new Probe[0]);
    Arrays.fill(byEnd, new Probe[0]);
    for (CsvRow row : RuleFiles.read("probes.csv", rulesDir, "texts")) {
      Kind kind = row.choice("kind", row.get("kind"), Kind.values());
      Match match = row.choice("match", row.get("match"), Match.values());
      for (String word : row.words("texts")) {
        index(new Probe(kind, match, word.toLowerCase(Locale.ROOT).getBytes(UTF_8)));
      }
    }
  }

  private void index(Probe probe) {
    boolean atEnd = probe.match == Match.END;
    Probe[][] index = atEnd ? byEnd : byStart;
    byte[] text = probe.text;
    int last = text.length - 1;
    int first =
        last == 0
            ? pair(text[0], (byte) 0)
            : atEnd ? pair(text[last], text[last - 1]) : pair(text[0], text[1]);
    // A text of one byte may have any neighbour.
    for (int at = first; at < first + (last == 0 ? ASCII : 1); at++) {
      index[at] = Arrays.copyOf(index[at], index[at].length + 1);
      index[at][index[at].length - 1] = probe;
    }
  }

  private static int pair(byte outer, byte inner) {
    return slot(outer) * ASCII + slot(inner);
  }

  /** Whether a request for this target, answered so, is a scanner's. */
  public boolean isProbe(byte[] target, int from, int to, int status) {
    // A 403 for /wp-admin/ may be a site guarding its own software from a crawler.
    Kind widest =
        status == 404 || status == 410 || status == 444
            ? Kind.SOFTWARE
            : HttpStatus.isServed(status) ? Kind.SECRET : Kind.LEFTOVER;
    // Some servers ignore what follows a semicolon, so a crawler could add a probe to any page.
    int end = Targets.find(target, ';', from, Targets.pathEnd(target, from, to));
    for (int start = from + 1; start < end; ) {
      int slash = Targets.find(target, '/', start, end);
      if (slash > start
          && (anyFits(
                  byStart[pair(target[start], target[Math.min(start + 1, end - 1)])],
                  target,
                  start,
                  slash,
                  widest)
              || anyFits(
                  byEnd[pair(target[slash - 1], target[slash - 2])],
                  target,
                  start,
                  slash,
                  widest))) {
        return true;
      }
      start = slash + 1;
    }
    return false;
  }

  private static boolean anyFits(Probe[] probes, byte[] path, int from, int to, Kind widest) {
    for (Probe probe : probes) {
      int spare = to - from - probe.text.length;
      if (probe.kind.compareTo(widest) <= 0
          && (probe.match == Match.NAME ? spare == 0 : spare >= 0)
          && standsAt(probe.text, path, probe.match == Match.END ? from + spare : from)) {
        return true;
      }
    }
    return false;
  }

  private static boolean standsAt(byte[] text, byte[] path, int from) {
    for (int at = 0; at < text.length; at++) {
      if (slot(path[from + at]) != slot(text[at])) {
        return false;
      }
    }
    return true;
  }

  /** In lower case; bytes outside ASCII share one slot. */
  private static int slot(byte value) {
    return value >= 'A' && value <= 'Z' ? value | 0x20 : Math.max(0, value);
  }
}
