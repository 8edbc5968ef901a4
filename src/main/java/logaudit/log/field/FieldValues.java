package logaudit.log.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import logaudit.base.Bytes;
import logaudit.log.line.Extra;
import logaudit.log.line.Extras;
import logaudit.log.line.LogLine;
import logaudit.log.line.LogLine.Mark;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;

/** Collects one entry's values by field, and makes a line of them. */
public final class FieldValues implements EntrySink {
  private static final Field[] DURATIONS =
      EnumSet.range(Field.DURATION, Field.DURATION_ANY).toArray(Field[]::new);
  private static final long DURATION_BITS =
      ((1L << DURATIONS.length) - 1) << Binding.slotOf(Field.DURATION);
  private static final int UNSET = Integer.MAX_VALUE;

  private final LineBuilder builder;
  private final LogLine line;
  private final boolean logsAgent;
  private final boolean logsClient;

  private final boolean logsTarget;
  private final boolean utc;
  private final boolean stampsEnd;
  private final boolean mixesOtherEntries;
  private final String escapes;
  private final boolean slashIsOptional;
  private final String addedParameter;
  private final String ownHost;
  private final Extra[] extras;
  private final boolean logsReferer;
  private final Slice[] values = new Slice[Binding.SLOTS];
  private final int[] ranks = new int[values.length];

  /** A bit for each slot that the entry has filled. The others hold an earlier entry's. */
  private long filled;

  /** Takes the keys that the file is known to have. */
  public FieldValues(LineBuilder builder, KeyNames vocabulary, List<String> keys) {
    this.builder = builder;
    this.line = builder.line;
    Set<Field> logged = vocabulary.fields(keys);
    logsAgent = logged.contains(Field.AGENT);
    logsClient = logged.contains(Field.CLIENT);

    extras = Extra.ALL.toArray(Extra[]::new);
    logsReferer =
        vocabulary.used(keys).stream().anyMatch(key -> key.slot == Binding.slotOf(Extra.REFERER));
    slashIsOptional = !vocabulary.fact("first-slash").isEmpty();
    addedParameter = vocabulary.fact("added-parameter");
    ownHost = vocabulary.fact("own-host");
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

  @Override
  public void begin() {
    builder.begin();
    filled = 0;
  }

  @Override
  public void put(@Nullable Binding binding, Slice value) {
    if (binding == null || Bytes.isAbsent(value.bytes, value.from, value.to)) {
      return;
    }
    for (Condition condition : binding.conditions) {
      if (condition.isMetBy(value)) {
        filled |= 1L << Binding.slotOf(condition.field());
      }
    }
    int best = has(binding.slot) ? ranks[binding.slot] : UNSET;
    int rank = binding.field == Field.HOST && isOwnHost(value) ? UNSET - 1 : binding.rank;
    // Of a repeated forwarding header, the last is the one that our own proxy wrote.
    if (rank < best || (rank == best && binding.field == Field.FORWARDED)) {
      ranks[binding.slot] = rank;
      filled |= 1L << binding.slot;
      values[binding.slot].set(value.bytes, value.from, value.to);
      if (binding.divisor.length > 0) {
        builder.scratch.join(
            values[binding.slot], Extras.PER, binding.divisor, 0, binding.divisor.length);
      }
    }
  }

  @Override
  public boolean takesValuesAsWritten() {
    return logsTarget && logsAgent && logsClient && logsReferer && escapes.isEmpty() && !stampsEnd;
  }

  /** The vendor's own name for the site, which serves only if the entry has no other. */
  private boolean isOwnHost(Slice host) {
    int ending = Math.max(host.from, host.to - ownHost.length());
    return !ownHost.isEmpty() && Bytes.startsWith(host.bytes, ending, host.to, ownHost);
  }

  private boolean has(Field field) {
    return has(Binding.slotOf(field));
  }

  private boolean has(int slot) {
    return (filled & 1L << slot) != 0;
  }

  /** Empty if the entry lacks it. */
  private Slice get(Field field) {
    return get(Binding.slotOf(field));
  }

  private Slice get(int slot) {
    if (!has(slot)) {
      values[slot].clear();
    }
    return values[slot];
  }

  @Override
  public ParseOutcome finishUnlessMessage() {
    boolean request = has(Field.METHOD) || has(Field.REQUEST) || has(Field.AGENT) || has(Field.URL);
    if (!request && mixesOtherEntries && !has(Field.SKIP)) {
      return ParseOutcome.MESSAGE;
    }
    return request || has(Field.PATH) || has(Field.STATUS) || has(Field.SKIP)
        ? finish()
        : ParseOutcome.MALFORMED;
  }

  @Override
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
    if (!escapes.isEmpty()) {
      decode();
    }
    if (has(Field.HOST)) {
      Slice host = get(Field.HOST);
      builder.hostField(host.bytes, host.from, host.to);
    }
    if (!request()) {
      return ParseOutcome.NOT_A_REQUEST;
    }
    if (!logsAgent) {
      return ParseOutcome.NO_AGENT;
    }
    client();
    details();
    return ParseOutcome.READ;
  }

  private boolean status() {
    Slice status = Quantities.plainNumber(get(Field.STATUS));
    int end = Bytes.skipDigits(status.bytes, status.from, status.to);
    line.status = (int) Math.max(0, Bytes.number(status.bytes, status.from, end));
    return status.isEmpty() || (end > status.from && end - status.from <= 3);
  }

  private boolean time() {
    Slice time = get(Field.TIME);
    line.stampsEnd = stampsEnd;
    if (time.length() == Stamps.COMMON_LENGTH
        && time.bytes[time.from + 2] == '/'
        && time.bytes[time.from + 20] == ' '
        && builder.stamps.parseCommon(time.bytes, time.from)
        && !line.zoneAssumed) {
      return true;
    }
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
      if (Bytes.find(agent.bytes, agent.from, agent.to, ' ') == agent.to) {
        builder.scratch.decodePlus(agent);
      }
    } else {
      if (escapes.equals("percent")) {
        builder.scratch.decodeHex(get(Field.PATH), '%');
        builder.scratch.decodeHex(get(Field.QUERY), '%');
      }
      for (Extra extra : extras) {
        builder.scratch.decodeHex(get(Binding.slotOf(extra)), '%');
      }
      builder.scratch.decodeHex(get(Field.FORWARDED), '%');
      // Encoded as a form is, an agent has no slash left, and a plus for each space.
      if (escapes.equals("percent-headers")
          && Bytes.findEither(agent.bytes, agent.from, agent.to, ' ', '/') == agent.to) {
        builder.scratch.decodePlus(agent);
      }
      builder.scratch.decodeHex(agent, '%');
      // CloudFront used to encode the agent twice.
      if (Bytes.find(agent.bytes, agent.from, agent.to, ' ') == agent.to) {
        builder.scratch.decodeHex(agent, '%');
      }
    }
  }

  private boolean request() {

    Slice request = get(Field.REQUEST);
    int space = Bytes.find(request.bytes, request.from, request.to, ' ');
    if (space < request.to && request.bytes[request.from] != '/') {
      return builder.request(request.bytes, request.from, request.to);
    }
    Slice protocol = get(Field.PROTOCOL);
    builder.protocol(protocol.bytes, protocol.from, protocol.to);
    line.method.clear();
    Slice method = get(Field.METHOD);
    if (!method.isEmpty() && method.bytes[method.to - 1] >= 'a') {
      // Exports change the case, and then the line would not match its copies.
      method.set(method.toString().toUpperCase(Locale.ROOT));
    }
    if (has(Field.METHOD) && !builder.method(method.bytes, method.from, method.to)) {
      return false;
    }
    Slice target = has(Field.URL) ? get(Field.URL) : has(Field.REQUEST) ? request : get(Field.PATH);
    if (target.isEmpty() || target.bytes[target.from] != '/') {
      startAtSlash(target);
    }
    if (!has(Field.URL)) {
      addQuery(target);
    }
    if (!builder.target(target.bytes, target.from, target.to)) {
      return false;
    }
    if (has(Field.BUCKET)) {
      dropBucket();
    }
    return true;
  }

  /** Mends a path that lacks its first slash, or that has the host before it. */
  private void startAtSlash(Slice target) {
    byte[] bytes = target.bytes;
    int from = target.from;
    int to = target.to;
    int slash = Bytes.find(bytes, from, to, '/');
    if (slashIsOptional) {
      target.clear();
      builder.scratch.join(target, '/', bytes, from, to);
    } else if (slash < to
        && Bytes.find(bytes, from, slash, '.') < slash
        && Bytes.findEither(bytes, from, slash, ' ', '?') == slash) {
      builder.host(bytes, from, slash);
      target.from = slash;
    }
  }

  /** Not for a whole URL: beside one, the query may be what a rewrite made of it. */
  private void addQuery(Slice path) {
    Slice query = get(Field.QUERY);
    if (path.isEmpty()
        || query.isEmpty()
        || Bytes.find(path.bytes, path.from, path.to, '?') < path.to) {
      return;
    }
    int from = query.bytes[query.from] == '?' ? query.from + 1 : query.from;
    int to = query.to;
    while (to > from && query.bytes[to - 1] == ' ') {
      to--;
    }
    if (!addedParameter.isEmpty()) {
      int last = Bytes.findLast(query.bytes, from, to, '&') + 1;
      to = Bytes.startsWith(query.bytes, last, to, addedParameter + "=") ? last - 1 : to;
    }
    if (!Bytes.isAbsent(query.bytes, from, to)) {
      builder.scratch.join(path, '?', query.bytes, from, to);
    }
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
    if (!logsClient && peer.isEmpty()) {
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
    builder.markCdnFetch();
    for (Extra extra : extras) {
      if (extra == Extra.REFERER || has(Binding.slotOf(extra))) {
        Slice text = get(Binding.slotOf(extra));
        builder.extra(extra, text.bytes, text.from, text.to);
      }
    }
    line.hasReferer = !line.extra(Extra.REFERER).isEmpty();
    line.logsReferer = line.hasReferer || logsReferer;
    line.size = Quantities.size(get(Field.SIZE));
    if (has(Field.ID)) {
      Slice id = get(Field.ID);
      builder.requestId(id.bytes, id.from, id.to);
    }
    for (int at = 0; (filled & DURATION_BITS) != 0 && at < DURATIONS.length; at++) {
      if (has(DURATIONS[at])) {
        builder.duration(Quantities.millis(get(DURATIONS[at]), DURATIONS[at]));
      }
    }
    if (has(Field.INTERNAL)) {
      line.mark = Mark.INTERNAL;
    } else if (has(Field.INNER) && line.mark == Mark.NONE) {
      line.mark = Mark.INNER;
    }
  }
}
