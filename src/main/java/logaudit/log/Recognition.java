package logaudit.log;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import logaudit.base.Hosts;
import logaudit.base.UserError;
import logaudit.base.csv.CsvHeader;
import logaudit.log.detect.FormatSearch;
import logaudit.log.detect.MixedFormat;
import logaudit.log.detect.Refusal;
import logaudit.log.detect.Trial;
import logaudit.log.field.DateOrder;
import logaudit.log.field.Field;
import logaudit.log.field.FieldValues;
import logaudit.log.field.FormatRow;
import logaudit.log.field.ReadOptions;
import logaudit.log.field.ReadSettings;
import logaudit.log.field.Stamps;
import logaudit.log.format.Format;
import logaudit.log.format.Head;
import logaudit.log.format.KeyedFormat;
import logaudit.log.format.PatternFormat;
import logaudit.log.io.Decompressor;
import logaudit.log.line.LogReader;
import org.jspecify.annotations.Nullable;

/** What a file's head shows it to be. It can be kept, and applied to later parts of the file. */
public final class Recognition implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int SHORT_HEAD = 32 << 10;
  private static final int LONG_HEAD = 4 << 20;

  public enum Kind {
    LOG,
    /** Nothing but blank lines and headers, so far. */
    EMPTY,
    /** No access log, or none that an audit can use. A folder may hold such files. */
    NO_LOG,
    /** An access log that cannot be read without a word from the user. */
    AMBIGUOUS
  }

  private final Kind kind;
  private final @Nullable Format format;
  private final ReadOptions reading;
  private final Refusal refusal;

  private Recognition(Kind kind, @Nullable Format format, ReadOptions reading, Refusal refusal) {
    this.kind = kind;
    this.format = format;
    this.reading = reading;
    this.refusal = refusal;
  }

  /**
   * Looks at up to 4 MiB from the stream's start, and leaves its lines unread.
   *
   * @param host for lines that have none
   */
  public static Recognition of(LogStream stream, @Nullable String host, LogSettings settings) {
    stream.skipNuls();
    String site = host == null ? "" : Hosts.normalise(host);
    ReadOptions reading = new ReadOptions(settings, site, settings.dateOrder(), true, List.of());
    Head head = Head.of(stream, SHORT_HEAD);
    Recognition found = of(head, reading);
    if (found.kind != Kind.LOG && !head.complete() && !head.isBinary()) {
      found = of(Head.of(stream, LONG_HEAD), reading);
    }
    if (found.kind != Kind.LOG
        && head.complete()
        && head.lines().size() <= 1
        && Decompressor.foundDamage(stream.notes())) {
      return new Recognition(found.kind, null, reading, Refusal.cut(head));
    }
    return found;
  }

  private static Recognition of(Head head, ReadOptions reading) {
    if (head.isBlank()) {
      return new Recognition(Kind.EMPTY, null, reading, Refusal.empty(head));
    }
    Trial trial = FormatSearch.best(head, reading);
    if (head.complete() && trial.entries == 0 && isWholeHeader(trial.inner)) {
      return new Recognition(Kind.EMPTY, null, reading, Refusal.empty(head));
    }
    if (!trial.isConvincing() || Refusal.isContainer(head)) {
      Refusal refusal = Refusal.unknown(head, trial, reading.settings());
      return new Recognition(Kind.NO_LOG, null, reading, refusal);
    }
    if (trial.lacksAgents()) {
      return new Recognition(Kind.NO_LOG, null, reading, Refusal.noAgent(head, trial.inner));
    }
    Stamps stamps = trial.stamps;
    DateOrder order = stamps.orderMatters ? stamps.orderSeen : reading.dateOrder();
    if (stamps.orderMatters
        && order == DateOrder.AUTO
        && (stamps.ambiguous != null || !head.complete())) {
      return new Recognition(Kind.AMBIGUOUS, null, reading, Refusal.dates(head, stamps.ambiguous));
    }
    ReadSettings settings = reading.settings();
    boolean keepIds = trial.idsIdentifyRequests();
    var settled =
        new ReadOptions(settings, reading.host(), order, keepIds, notes(head, trial, settings));
    Format format = MixedFormat.around(trial.format(), settings);
    return new Recognition(Kind.LOG, format, settled, new Refusal("", ""));
  }

  private static boolean isWholeHeader(Format format) {
    return format instanceof KeyedFormat keyed
        && !(format instanceof PatternFormat)
        && FieldValues.hasTarget(keyed.fields());
  }

  private static List<String> notes(Head head, Trial trial, ReadSettings settings) {
    List<String> notes = new ArrayList<>(trial.inner.notes(head.name()));
    String name = trial.inner.about().name();
    if (settings.logFormat() != null && !name.equals("--log-format")) {
      notes.add(head.name() + " does not fit --log-format, and was read as " + name + ".");
    }
    Set<Field> fields = trial.inner instanceof KeyedFormat keyed ? keyed.fields() : Set.of();
    boolean mayHoldQuery =
        fields.contains(Field.QUERY)
            || fields.contains(Field.URL)
            || fields.contains(Field.REQUEST);
    if (fields.contains(Field.PATH) && !mayHoldQuery && trial.withQuery == 0) {
      notes.add(
          head.name()
              + " seems to log paths without their queries, so rules about queries may be"
              + " misjudged. Log the whole URL, or name the query with --field query=KEY.");
    }
    if (trial.inner instanceof KeyedFormat keyed) {
      notes.addAll(absentKeys(head, keyed, settings));
    }
    return List.copyOf(notes);
  }

  private static List<String> absentKeys(Head head, KeyedFormat format, ReadSettings settings) {
    List<String> notes = new ArrayList<>();
    List<String> present = format.keys().stream().map(CsvHeader::key).toList();
    for (FormatRow row : settings.fields()) {
      if (row.keys().stream().map(CsvHeader::key).noneMatch(present::contains)) {
        notes.add(head.name() + " shows no key \"" + row.value() + "\", which --field names.");
      }
    }
    if (Collections.disjoint(
        format.fields(), Set.of(Field.CLIENT, Field.CLIENT_AND_PORT, Field.FORWARDED))) {
      notes.add(
          head.name()
              + " shows no client address. If it has one, name it with --field client=KEY.");
    }
    return notes;
  }

  public Kind kind() {
    return kind;
  }

  /** For what is not a LOG: a sentence that names the file and says why not. */
  public String cause() {
    return refusal.cause();
  }

  /** The cause and its remedy. */
  public String problem() {
    return refusal.cause() + " " + refusal.remedy();
  }

  /** Any run of whole lines can be read alone. If not, always read from the file's start. */
  public boolean splittable() {
    return format != null && format.splittable();
  }

  /**
   * Reads the file, or a part of it that starts where a line does. Throws UserError unless it is a
   * LOG or EMPTY.
   *
   * @param linesBefore how many lines come before the stream's first
   */
  public LogReader read(LogStream stream, long linesBefore) {
    if (kind == Kind.EMPTY) {
      stream.close();
      return new NoLines(stream.storedBytes(), stream.notes());
    }
    if (format == null) {
      throw new UserError(problem());
    }
    return format.reader(stream, reading, linesBefore);
  }
}
