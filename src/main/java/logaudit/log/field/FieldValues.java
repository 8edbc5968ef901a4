package logaudit.log.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import logaudit.log.field.KeyNames.Binding;
import logaudit.log.io.Bytes;
import logaudit.log.line.Extra;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogLine.Mark;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** Collects one entry's values by field, and makes a line of them. */
@SuppressWarnings("EnumOrdinal") // Arrays by ordinal, since this runs for each value of each line.
public final class FieldValues {
  private static final int UNSET = Integer.MAX_VALUE;

  private final LineBuilder builder;
  private final LogLine line;
  private final Set<Field> logged;
  private final boolean logsTarget;
  private final boolean utc;
  private final boolean stampsEnd;
  private final boolean mixesOtherEntries;
  private final String escapes;
  private final Slice[] values = new Slice[Field.values().length];
  private final int[] ranks = new int[values.length];

  /** Takes the fields that the file is known to have. */
  public FieldValues(LineBuilder builder, KeyNames vocabulary, Set<Field> logged) {
    this.builder = builder;
    this.line = builder.line;
    this.logged = logged;
    logsTarget = hasTarget(logged);
    utc = vocabulary.fact("zone").equals("utc");
    stampsEnd = vocabulary.fact("stamp").equals("end");
    mixesOtherEntries = !vocabulary.fact("signature").isEmpty();
    escapes = vocabulary.fact("escapes");
    Arrays.setAll(values, unused -> new Slice());
  }

  public static boolean hasTarget(Set<Field> fields) {
    return fields.contains(Field.URL)
        || fields.contains(Field.REQUEST)
        || fields.contains(Field.PATH);
  }

  public static boolean hasTime(Set<Field> fields) {
    return fields.contains(Field.TIME) || fields.contains(Field.DATE);
  }

  public void begin() {
    builder.begin();
    Arrays.fill(ranks, UNSET);
  }

  public void put(@Nullable Binding binding, Slice value) {
    if (binding == null || Bytes.isAbsent(value.bytes, value.from, value.to)) {
      return;
    }
    Field field = binding.field();
    int rank = ranks[field.ordinal()];
    // Of a repeated forwarding header, the last is the one that our own proxy wrote.
    boolean wins = binding.rank() < rank || (binding.rank() == rank && field == Field.FORWARDED);
    if (wins && (!field.isCondition() || meets(binding, value))) {
      ranks[field.ordinal()] = binding.rank();
      values[field.ordinal()].set(value.bytes, value.from, value.to);
    }
  }

  private static boolean meets(Binding condition, Slice value) {
    String text = value.toString().toLowerCase(Locale.ROOT);
    for (String start : condition.values()) {
      if (text.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  private boolean has(Field field) {
    return ranks[field.ordinal()] != UNSET;
  }

  /** Empty if the entry lacks it. */
  private Slice get(Field field) {
    Slice value = values[field.ordinal()];
    if (!has(field)) {
      value.clear();
    }
    return value;
  }

  /** For JSON, where a vendor's stream can also hold start-up and build messages. */
  public ParseOutcome finishOrSkip() {
    boolean request = has(Field.METHOD) || has(Field.REQUEST) || has(Field.AGENT) || has(Field.URL);
    if (!request && mixesOtherEntries) {
      return ParseOutcome.SKIPPED;
    }
    return request || has(Field.PATH) || has(Field.STATUS) ? finish() : ParseOutcome.MALFORMED;
  }

  public ParseOutcome finish() {
    if (has(Field.SKIP)) {
      return ParseOutcome.SKIPPED;
    }
    if (!logsTarget || !status()) {
      return ParseOutcome.MALFORMED;
    }
    if (!time()) {
      return ParseOutcome.BAD_TIME;
    }
    decode();
    Slice host = get(Field.HOST);
    builder.host(host.bytes, host.from, host.to);
    if (!request()) {
      return ParseOutcome.NOT_A_REQUEST;
    }
    if (!logged.contains(Field.AGENT)) {
      return ParseOutcome.NO_AGENT;
    }
    client();
    details();
    return ParseOutcome.READ;
  }

  private boolean status() {
    Slice status = plainNumber(get(Field.STATUS));
    int end = Bytes.skipDigits(status.bytes, status.from, status.to);
    line.status = (int) Math.max(0, Bytes.number(status.bytes, status.from, end));
    return status.isEmpty() || (end > status.from && end - status.from <= 3);
  }

  /** Spells out a spreadsheet's 1.52E+02. */
  private static Slice plainNumber(Slice text) {
    if (Bytes.findEither(text.bytes, text.from, text.to, 'E', 'e') < text.to
        && text.toString().matches("\\d([.,]\\d{1,18})?[eE]\\+?\\d\\d?")) {
      text.set(Long.toString(Math.round(Double.parseDouble(text.toString().replace(',', '.')))));
    }
    return text;
  }

  private boolean time() {
    Slice time = get(Field.TIME);
    line.stampsEnd = stampsEnd;
    // A clock with the date in another field is short, and has a colon among its first characters.
    int third = Math.min(time.to, time.from + 3);
    boolean onlyClock = Bytes.find(time.bytes, time.from, third, ':') < third;
    Slice date = get(Field.DATE);
    // A spreadsheet can save the date as a day number, and the clock as a fraction of the day.
    boolean fraction = date.length() == 5 && time.length() > 2 && time.bytes[time.from] == '0';
    if (!onlyClock && !fraction && builder.stamps.parse(time.bytes, time.from, time.to, utc)) {
      return true;
    }
    if (onlyClock) {
      builder.scratch.join(date, ' ', time.bytes, time.from, time.to);
    } else if (fraction) {
      builder.scratch.join(date, '.', time.bytes, time.from + 2, time.to);
    }
    return builder.stamps.parse(date.bytes, date.from, date.to, utc);
  }

  private void decode() {
    Slice agent = get(Field.AGENT);
    if (escapes.equals("plus")) {
      builder.scratch.decodePlus(agent);
    } else if (escapes.equals("percent")) {
      builder.scratch.decodeHex(get(Field.PATH), '%');
      builder.scratch.decodeHex(get(Field.QUERY), '%');
      builder.scratch.decodeHex(get(Field.FORWARDED), '%');
      builder.scratch.decodeHex(agent, '%');
      // CloudFront used to encode the agent twice.
      if (Bytes.find(agent.bytes, agent.from, agent.to, ' ') == agent.to) {
        builder.scratch.decodeHex(agent, '%');
      }
    }
  }

  private boolean request() {
    Slice protocol = get(Field.PROTOCOL);
    builder.protocol(protocol.bytes, protocol.from, protocol.to);
    line.method.clear();
    Slice request = get(Field.REQUEST);
    int space = Bytes.find(request.bytes, request.from, request.to, ' ');
    if (space < request.to && request.bytes[request.from] != '/') {
      return builder.request(request.bytes, request.from, request.to);
    }
    Slice method = get(Field.METHOD);
    if (!method.isEmpty() && method.bytes[method.to - 1] >= 'a') {
      // Exports change the case, and then the line would not match its copies.
      method.set(method.toString().toUpperCase(Locale.ROOT));
    }
    if (has(Field.METHOD) && !builder.method(method.bytes, method.from, method.to)) {
      return false;
    }
    Slice target =
        has(Field.URL) ? get(Field.URL) : withQuery(has(Field.REQUEST) ? request : get(Field.PATH));
    if (!builder.target(target.bytes, target.from, target.to)) {
      return false;
    }
    if (has(Field.BUCKET)) {
      dropBucket();
    }
    return true;
  }

  /** Not for a whole URL: beside one, the query may be what a rewrite made of it. */
  private Slice withQuery(Slice path) {
    Slice query = get(Field.QUERY);
    if (!path.isEmpty()
        && !query.isEmpty()
        && Bytes.find(path.bytes, path.from, path.to, '?') == path.to) {
      int from = query.bytes[query.from] == '?' ? query.from + 1 : query.from;
      builder.scratch.join(path, '?', query.bytes, from, query.to);
    }
    return path;
  }

  /** S3 can log /bucket/page for /page. The object's key shows which it is. */
  private void dropBucket() {
    Slice bucket = get(Field.BUCKET);
    Slice key = get(Field.OBJECT_KEY);
    Slice target = line.target;
    String folder = new String(bucket.bytes, bucket.from, bucket.length(), ISO_8859_1) + "/";
    if (Bytes.startsWith(target.bytes, target.from + 1, target.to, folder)
        && !Bytes.startsWith(key.bytes, key.from, key.to, folder)) {
      target.from += folder.length();
    }
  }

  private void client() {
    Slice peer = get(has(Field.CLIENT_AND_PORT) ? Field.CLIENT_AND_PORT : Field.CLIENT);
    Slice forwarded = get(Field.FORWARDED);
    if (!logged.contains(Field.CLIENT) && peer.isEmpty()) {
      builder.client.peer(forwarded.bytes, forwarded.from, forwarded.to);
      return;
    }
    int colon =
        has(Field.CLIENT_AND_PORT) ? Bytes.findLast(peer.bytes, peer.from, peer.to, ':') : -1;
    boolean socket = Bytes.startsWith(peer.bytes, peer.from, peer.to, "unix:");
    builder.client.peer(peer.bytes, peer.from, colon > peer.from && !socket ? colon : peer.to);
    builder.client.forwarded(forwarded.bytes, forwarded.from, forwarded.to);
  }

  private void details() {
    Slice agent = get(Field.AGENT);
    line.agent.set(agent.bytes, agent.from, agent.to);
    Slice referer = get(Field.REFERER);
    line.extra(Extra.REFERER).set(referer.bytes, referer.from, referer.to);
    line.hasReferer = has(Field.REFERER);
    line.logsReferer = line.hasReferer || logged.contains(Field.REFERER);
    line.size = size();
    Slice id = get(Field.ID);
    builder.requestId(id.bytes, id.from, id.to);
    duration(Field.DURATION, 1000, 1);
    duration(Field.DURATION_MS, 1, 1);
    duration(Field.DURATION_US, 1, 1000);
    duration(Field.DURATION_NS, 1, 1_000_000);
    if (has(Field.INTERNAL)) {
      line.mark = Mark.INTERNAL;
    } else if (has(Field.INNER) && line.mark == Mark.NONE) {
      line.mark = Mark.INNER;
    }
  }

  /** A size is whole, so in a spreadsheet's 5,120 or 5.120 the mark can only group digits. */
  private long size() {
    Slice text = plainNumber(get(Field.SIZE));
    int end = Bytes.skipDigits(text.bytes, text.from, text.to);
    long size = Bytes.number(text.bytes, text.from, end);
    while (size >= 0 && size < Long.MAX_VALUE / 1001 && end < text.to) {
      int group = end + 1;
      while (group < text.to && text.bytes[group] < 0) {
        group++;
      }
      end = Bytes.skipDigits(text.bytes, group, text.to);
      if (end - group != 3) {
        break;
      }
      size = size * 1000 + Bytes.number(text.bytes, group, end);
    }
    return size;
  }

  private void duration(Field field, int times, int dividedBy) {
    if (has(field)) {
      Slice text = get(field);
      long scaled = Bytes.scaled(text.bytes, text.from, text.to, times);
      builder.duration(scaled < 0 ? LogLine.UNKNOWN : scaled / dividedBy);
    }
  }
}
