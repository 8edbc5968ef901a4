package logaudit.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import logaudit.base.Address;
import logaudit.base.FileType;
import logaudit.base.QueryTerms;
import logaudit.base.Targets;
import logaudit.base.Times;
import logaudit.dedup.Line;
import logaudit.fleet.Members;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.log.line.Extra;
import logaudit.log.line.Extras;
import logaudit.log.line.LogLine;
import org.jspecify.annotations.Nullable;

/** What fields are read from: the request at hand, and the texts that requests share. */
public final class RequestView {

  /** A year has fewer. */
  private static final int MAX_QUARTERS = 1 << 16;

  final Context context;
  final Members fleets;
  private final Map<Period, Map<Long, String>> periods = new EnumMap<>(Period.class);
  private final QueryTerms terms = new QueryTerms();
  private final LogLine extras = new LogLine();
  private @Nullable Judged judged;
  private byte[] target = {};
  private @Nullable String url;

  public RequestView(Context context, Members fleets) {
    this.context = context;
    this.fleets = fleets;
  }

  public void set(Judged request) {
    judged = request;
    setTarget(request.target());
  }

  /** Enough for the fields that are {@linkplain RequestField#isOfUrl of the URL alone}. */
  @SuppressWarnings("ReferenceEquality") // The requests of a URL mostly share one array.
  public void setTarget(byte[] pathAndQuery) {
    url = target == pathAndQuery ? url : null;
    target = pathAndQuery;
  }

  Judged judged() {
    return Objects.requireNonNull(judged);
  }

  Line line() {
    return judged().request.line;
  }

  String url() {
    if (url == null) {
      url = new String(target, UTF_8);
    }
    return url;
  }

  String path() {
    return new String(target, 0, Targets.pathEnd(target, 0, target.length), UTF_8);
  }

  String section() {
    return new String(target, 0, Targets.sectionEnd(target, 0, target.length), UTF_8);
  }

  FileType type() {
    return FileType.of(target);
  }

  @Nullable List<String> parameters() {
    terms.read(target, Targets.pathEnd(target, 0, target.length), target.length);
    Set<String> names = new LinkedHashSet<>();
    for (int term = 0; term < terms.size(); term++) {
      int start = terms.start(term);
      names.add(new String(target, start, terms.equalsSign(term) - start, UTF_8));
    }
    return names.isEmpty() ? null : List.copyOf(names);
  }

  /** Null if the log names no client by an IP address, or only a private one or a trusted proxy. */
  @Nullable Address address() {
    Address client = new Address(line().clientHigh, line().clientLow);
    return client.isIp() && !line().clientUnknown ? client : null;
  }

  String period(Period period) {
    Map<Long, String> labels = periods.computeIfAbsent(period, unused -> new HashMap<>());
    if (labels.size() == MAX_QUARTERS) {
      labels.clear();
    }
    return labels.computeIfAbsent(
        Math.floorDiv(judged().request.time, Times.QUARTER_HOUR),
        quarter -> period.label(quarter * Times.QUARTER_HOUR, context.settings().zone()));
  }

  @Nullable Object extra(Extra field) {
    Extras.read(line().extras, 0, line().extras.length, extras);
    return Extras.value(field, extras.extra(field));
  }
}
