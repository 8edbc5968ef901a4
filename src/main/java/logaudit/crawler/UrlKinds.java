package logaudit.crawler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logaudit.base.Bytes;
import logaudit.base.FileType;
import logaudit.base.Targets;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.RuleFiles;
import logaudit.robots.RobotsPath;
import org.jspecify.annotations.Nullable;

/** Tells a URL's {@link UrlKind kinds}, by rules/probes.csv and rules/url-kinds.csv. Immutable. */
public final class UrlKinds implements Serializable {
  private static final int SLOT_BITS = 12;
  private static final int SLOTS = 1 << SLOT_BITS;

  /** How a text must fit the name of a folder or file in the path. */
  private enum Match {
    NAME,
    START,
    END,
    /** It is the path's last name. */
    LAST,
    /** It stands in the query, with the escapes undone. The table writes a space as "+". */
    QUERY
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Sign(int kind, Match match, byte[] text, int offset, @Nullable Sign next)
      implements Serializable {}

  // By the two bytes at one end of a text, the outer first. Most names find no sign there.
  private final @Nullable Sign[] byStart = new Sign[SLOTS];
  private final @Nullable Sign[] byEnd = new Sign[SLOTS];

  // By a few bytes from each of a text's first places, so that most of a query's places are
  // skipped.
  private final @Nullable Sign[] inQuery = new Sign[SLOTS];
  private final int gramLength;
  private final int stride;

  public UrlKinds(@Nullable Path rulesDir) {
    List<Sign> ofQueries = new ArrayList<>();
    for (String table : List.of("probes.csv", "url-kinds.csv")) {
      for (CsvRow row : RuleFiles.read(table, rulesDir, "texts")) {
        UrlKind kind = row.choice("kind", row.get("kind"), UrlKind.values());
        Match match = row.choice("match", row.get("match"), Match.values());
        for (String word : row.words("texts")) {
          byte[] text = word.toLowerCase(Locale.ROOT).getBytes(UTF_8);
          if (match == Match.QUERY) {
            ofQueries.add(new Sign(kind.bit, match, text, 0, null));
          } else {
            index(kind, match, text);
          }
        }
      }
    }
    int shortest = Long.BYTES;
    for (Sign sign : ofQueries) {
      shortest = Math.min(shortest, sign.text.length);
    }
    gramLength = Math.min(Integer.BYTES, shortest);
    stride = shortest - gramLength + 1;
    for (Sign sign : ofQueries) {
      for (int offset = 0; offset < stride; offset++) {
        int slot = gram(sign.text, offset);
        inQuery[slot] = new Sign(sign.kind, sign.match, sign.text, offset, inQuery[slot]);
      }
    }
  }

  private int gram(byte[] text, int from) {
    int bytes = ((int) Bytes.wordOrRest(text, from) | 0x2020_2020) << (-Byte.SIZE * gramLength);
    return (bytes * 0x9e37_79b9) >>> (Integer.SIZE - SLOT_BITS);
  }

  private void index(UrlKind kind, Match match, byte[] text) {
    @Nullable Sign[] index = match == Match.END ? byEnd : byStart;
    int last = text.length - 1;
    // A text of one byte may have any neighbour.
    for (int inner = 0; inner < (last == 0 ? 128 : 1); inner++) {
      int slot =
          last == 0
              ? pair(text[0], inner)
              : match == Match.END ? pair(text[last], text[last - 1]) : pair(text[0], text[1]);
      index[slot] = new Sign(kind.bit, match, text, 0, index[slot]);
    }
  }

  private static int pair(int outer, int inner) {
    return ((outer | 0x20) * 67 + (inner | 0x20)) & (SLOTS - 1);
  }

  public int of(byte[] target, int from, int to) {
    // Some servers ignore what follows a semicolon, so a crawler could add a probe to any page.
    int end = Bytes.findEither(target, from, to, '?', ';');
    int query = end == to || target[end] == '?' ? end : Targets.pathEnd(target, end, to);
    FileType type = FileType.ofPath(target, from, query);
    int kinds =
        type == FileType.PAGE
            ? 0
            : type.isAsset() ? UrlKind.ASSET.bit | UrlKind.FILE.bit : UrlKind.FILE.bit;
    if (type == FileType.DATA && RobotsPath.is(target, from, to)) {
      kinds |= UrlKind.ROBOTS_TXT.bit;
    }

    for (int start = from + 1; start < end; ) {
      int slash = Bytes.find(target, start, end, '/');
      if (slash > start) {
        Sign starts = byStart[pair(target[start], target[Math.min(start + 1, end - 1)])];
        Sign ends = byEnd[pair(target[slash - 1], target[slash - 2])];
        if (starts != null || ends != null) {
          boolean last = slash >= end - 1;
          kinds |=
              fitting(starts, target, start, slash, last)
                  | fitting(ends, target, start, slash, last);
        }
      }
      start = slash + 1;
    }
    return query < to ? kinds | ofQuery(target, query + 1, to) : kinds;
  }

  private int ofQuery(byte[] target, int from, int to) {
    if (Bytes.find(target, from, to, '%') == to) {
      return inText(target, from, to);
    }
    byte[] text = new byte[to - from];
    int length = 0;
    for (int at = from; at < to; at++) {
      int escaped = target[at] == '%' ? Bytes.escaped(target, at, to) : -1;
      text[length++] = escaped < 0 ? target[at] : (byte) (escaped == ' ' ? '+' : escaped);
      at += escaped < 0 ? 0 : 2;
    }
    return inText(text, 0, length);
  }

  private int inText(byte[] text, int from, int to) {
    int kinds = 0;
    for (int at = from + stride - 1; at <= to - gramLength; at += stride) {
      for (Sign sign = inQuery[gram(text, at)]; sign != null; sign = sign.next) {
        int start = at - sign.offset;
        if (start + sign.text.length <= to && standsAt(sign.text, text, start)) {
          kinds |= sign.kind;
        }
      }
    }
    return kinds;
  }

  private static int fitting(@Nullable Sign first, byte[] path, int from, int to, boolean last) {
    int kinds = 0;
    for (Sign sign = first; sign != null; sign = sign.next) {
      int spare = to - from - sign.text.length;
      boolean room =
          sign.match == Match.NAME
              ? spare == 0
              : sign.match == Match.LAST ? spare == 0 && last : spare >= 0;
      if (room && standsAt(sign.text, path, sign.match == Match.END ? from + spare : from)) {
        kinds |= sign.kind;
      }
    }
    return kinds;
  }

  private static boolean standsAt(byte[] text, byte[] path, int from) {
    for (int at = text.length - 1; at >= 0; at--) {
      int value = path[from + at];
      if ((value >= 'A' && value <= 'Z' ? value | 0x20 : value) != text[at]) {
        return false;
      }
    }
    return true;
  }
}
