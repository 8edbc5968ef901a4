package logaudit.ingest;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logaudit.base.FileType;
import logaudit.dedup.Line;
import logaudit.log.line.LogLine;

/**
 * The text that a question needs of each line. Every run keeps a bot's target and name; the rest is
 * most of a log's bytes, so it is dropped on reading unless a question declares it here.
 *
 * @param digests numbers to keep of each browser's line in place of its text
 */
public record Needs(Text text, List<Digest> digests) implements Serializable {
  public static final Needs NOTHING = new Needs(Text.BOTS, List.of());
  public static final Needs ALL_TEXT = new Needs(Text.ALL, List.of());

  /** Each includes those before it. */
  public enum Text {
    BOTS,
    /**
     * The target of each browser's request for a page, and the header of a sample of the callers.
     */
    BROWSER_PAGES,
    /** Every line's target, user agent and optional fields. */
    ALL,
    /** Every line as the file has it. */
    LINES
  }

  boolean includes(Text wanted) {
    return text.compareTo(wanted) >= 0;
  }

  /** Reduces a browser's line to a number. 0 stands for nothing, and takes no room. */
  public interface Digest extends Serializable {
    long of(LogLine line, FileType type);
  }

  public Needs {
    if (digests.size() > Line.MAX_DIGESTS) {
      throw new IllegalArgumentException(digests.size() + " digests do not fit in a record");
    }
  }

  public static Needs of(Digest... digests) {
    return new Needs(Text.BOTS, List.of(digests));
  }

  public Needs and(Needs other) {
    return new Needs(
        includes(other.text) ? text : other.text,
        Stream.concat(digests.stream(), other.digests.stream()).distinct().toList());
  }

  /** Where in {@link Line#digests} the digest of this class stands. */
  public int slotOf(Class<? extends Digest> kind) {
    return IntStream.range(0, digests.size())
        .filter(slot -> kind.isInstance(digests.get(slot)))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(kind + " was not declared"));
  }
}
