package logaudit.log.detect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import logaudit.log.field.Binding;
import logaudit.log.field.Field;
import logaudit.log.field.KeyNames;
import logaudit.log.field.ReadSettings;
import logaudit.log.field.ValueKind;
import logaudit.log.format.KeyedFormat;

/**
 * Works out what each column means. A known name counts while the values bear it out. The values
 * decide the rest, and a name's words and the usual order of fields break ties.
 */
final class Meanings {
  private static final Pattern COMMON_TIME = Pattern.compile("\\[?\\d\\d/\\w{3}/\\d{4}:.*");

  private final Columns columns;

  private Meanings(Columns columns) {
    this.columns = columns;
  }

  static Columns of(List<Column> all, KeyNames names, ReadSettings settings) {
    Columns columns = new Columns(all);
    Map<Column, String> doubted = new LinkedHashMap<>();
    for (Column column : all) {
      if (column.meaning.isEmpty()) {
        takeInnerName(column, names, columns);
      } else if (!column.isStated() && !column.isEmpty() && !column.suits(column.meaning)) {
        doubted.put(column, column.meaning);
        column.meaning = "";
      }
    }
    Meanings meanings = new Meanings(columns);
    meanings.time();
    meanings.target();
    meanings.agent();
    meanings.referer();
    AddressMeanings.assign(columns, settings);
    meanings.host();
    meanings.query();
    meanings.response();
    doubted.forEach(
        (column, field) -> {
          boolean unrivalled =
              column.meaning.isEmpty() && (columns.lacks(field) || field.equals("date"));
          // Log shippers put their machine's name, which has no dot, under this key.
          boolean machine =
              column.name.equals("host") && column.holds(ValueKind.TEXT, ValueKind.ID);
          column.meaning =
              unrivalled && !machine && !column.contradicts(field) ? field : column.meaning;
        });
    return columns;
  }

  /** How the agents are encoded, as formats.csv says it, or empty. */
  static String escapes(Columns columns) {
    Column agent = columns.meaning("agent");
    if (agent == null || agent.anyHas(" ")) {
      return "";
    }
    long percent =
        agent.values.stream()
            .filter(value -> value.contains("%20") || value.contains("%2F"))
            .count();
    long plus = agent.values.stream().filter(value -> value.contains("+(")).count();
    return 2 * percent >= agent.present()
        ? "percent-headers"
        : 2 * plus >= agent.present() ? "plus" : "";
  }

  /**
   * A nested key such as req.headers.user-agent means what its last part does, if its values agree.
   */
  private static void takeInnerName(Column column, KeyNames names, Columns columns) {
    int dot = column.name.lastIndexOf('.');
    Binding inner = dot < 0 ? null : names.binding(column.name.substring(dot + 1));
    boolean ofTheRequestsBody =
        inner != null && inner.field == Field.SIZE && column.nameHas("req(?!.*res)");
    if (inner != null
        && !ofTheRequestsBody
        && columns.lacks(inner.label)
        && columns.free(column::equals).contains(column)
        && column.suits(inner.label)) {
      column.meaning = inner.label;
    }
  }

  private void time() {
    if (columns.lacks("time")) {
      List<Column> times = columns.free(column -> column.isUsual() && column.holds(ValueKind.TIME));
      // A collector puts its own, later time first. The server's is a few fields on.
      List<Predicate<Column>> preferences =
          List.of(
              column -> COMMON_TIME.matcher(column.values.get(0)).matches(),
              column -> !column.name.startsWith(KeyedFormat.PREFIX),
              column -> column.nameHas("time|date|stamp|start|\\bts?\\b"),
              column -> column.anyHas(":"),
              column -> column.index > 0);
      List<Column> clocks =
          columns.free(column -> column.isUsual() && column.holds(ValueKind.CLOCK));
      Column date = columns.meaning("date");
      if (date == null || !date.holds(ValueKind.TIME)) {
        columns.chooseFirst("time", times.isEmpty() ? clocks : Columns.narrow(times, preferences));
      }
    }
    Column time = columns.meaning("time");
    if (time != null && time.holds(ValueKind.CLOCK) && columns.lacks("date")) {
      columns.chooseFirst("date", columns.free(column -> column.holds(ValueKind.DATE)));
    }
  }

  private void target() {
    if (columns.lacks("request")) {
      columns.choose(
          "request", columns.free(column -> column.isUsual() && column.holds(ValueKind.REQUEST)));
    }
    Column request = columns.meaning("request");
    if (request != null && request.holds(ValueKind.REQUEST)) {
      return;
    }
    if (columns.lacks("method")) {
      columns.chooseFirst(
          "method", columns.free(column -> column.isUsual() && column.suits("method")));
    }
    if (columns.lacks("protocol")) {
      columns.chooseFirst("protocol", columns.free(column -> column.holds(ValueKind.PROTOCOL)));
    }
    List<Column> targets =
        columns.free(
            column ->
                column.isUsual()
                    && column.suits("url")
                    && !column.nameHas("ref|location|origin$|redirect"));
    Column path = columns.meaning("path");
    if (columns.lacks("request", "url", "path")) {
      Column target = columns.choose("path", Columns.narrow(targets, targetPreferences()));
      if (target != null && (target.anyHas("?") || target.holds(ValueKind.URL))) {
        target.meaning = "url";
      }
    } else if (path != null && !path.anyHas("?") && columns.lacks("request", "url", "query")) {
      // The named path has lost its query, and an unknown key has the whole.
      columns.chooseFirst(
          "url",
          targets.stream()
              .filter(column -> column.holds(ValueKind.PATH) && column.anyHas("?"))
              .toList());
    }
  }

  private List<Predicate<Column>> targetPreferences() {
    return List.of(
        column -> columns.follows(column, "method"),
        Column::isFull,
        column -> column.holds(ValueKind.PATH),
        column -> column.anyHas("?"),
        column -> column.nameHas("ur[il]|path|req|page"),
        column -> column.distinct() > 1);
  }

  private void agent() {
    if (!columns.lacks("agent")) {
      return;
    }
    List<Column> agents = columns.free(column -> column.suits("agent"));
    int most = agents.stream().mapToInt(column -> column.count(ValueKind.AGENT)).max().orElse(0);
    columns.choose(
        "agent",
        Columns.narrow(
            agents.stream()
                .filter(column -> column.isUsual() || column.anyHas("Mozilla/"))
                .toList(),
            List.of(
                column -> column.nameHas("agent|\\bua\\b|browser"),
                column -> column.anyHas("Mozilla/"),
                column -> 2 * column.count(ValueKind.AGENT) > most,
                column -> column.distinct() > 1)));
  }

  private void referer() {
    if (!columns.lacks("referer")
        || columns.all.stream().anyMatch(column -> column.meaning.equals("referer"))) {
      return;
    }
    Column agent = columns.meaning("agent");
    Column before = columns.beside(agent, -1);
    Column after = columns.beside(agent, 1);
    List<Column> urls =
        columns.free(
            column ->
                column.suits("referer")
                    && (column.name.isEmpty() || column.nameHas("ref") || !column.isFull()));
    // A URL on every line can be the upstream's, unless it stands where referers do.
    List<Column> likely =
        urls.stream()
            .filter(
                column ->
                    !column.isFull()
                        || column.nameHas("ref")
                        || column.equals(before)
                        || column.equals(after))
            .toList();
    Column referer =
        columns.chooseFirst(
            "referer",
            Columns.narrow(
                likely, List.of(column -> column.nameHas("ref"), column -> column.equals(before))));
    Column twoBefore = columns.beside(before, -1);
    if (referer == null
        && before != null
        && before.name.isEmpty()
        && before.meaning.isEmpty()
        && !before.isUsual()
        && twoBefore != null
        && twoBefore.holds(ValueKind.NUMBER, ValueKind.STATUS)) {
      before.meaning = "referer";
    }
  }

  private void host() {
    if (!columns.lacks("host")) {
      return;
    }
    // Loggers that add their process's id also add their machine's name.
    boolean namesMachine = columns.all.stream().anyMatch(column -> column.name.equals("pid"));
    Column referer = columns.meaning("referer");
    List<Column> hosts =
        columns.free(
            column ->
                column.isUsual()
                    && 4 * column.count(ValueKind.HOST) >= column.present()
                    && column.holds(ValueKind.HOST, ValueKind.ADDRESS)
                    && !(namesMachine && column.name.equals("hostname"))
                    && !column.nameHas("ref|user|mail|rdns|client|remote")
                    && !column
                        .values
                        .get(0)
                        .matches(".*\\.(local|internal|svc|lan|localdomain)(:\\d+)?"));
    columns.choose(
        "host",
        Columns.narrow(
            hosts,
            List.of(
                column -> column.nameHas("host|domain|site|authority"),
                column ->
                    referer != null
                        && column.values.stream()
                            .anyMatch(host -> referer.anyHas("//" + host + "/")),
                column -> column.distinct() > 1,
                column -> column.index == 0,
                column -> column.name.isEmpty())));
  }

  private void query() {
    Column path = columns.meaning("path");
    if (path == null
        || path.anyHas("?")
        || !columns.lacks("url", "query")
        || columns.meaning("request") != null) {
      return;
    }
    List<Column> queries =
        columns.free(
            column ->
                column.holds(ValueKind.QUERY)
                    && !column.nameHas("cookie|body|range|control|accept|" + KeyedFormat.PREFIX));
    Predicate<Column> certain =
        column ->
            columns.follows(column, "path")
                || column.anyHas("?")
                || column.anyHas("&")
                || column.nameHas("quer|\\bqs?\\b|arg|param|search");
    Column query = columns.chooseFirst("query", Columns.narrow(queries, List.of(certain)));
    if (query != null && !certain.test(query)) {
      // It could as well be a cookie.
      columns.doubts.add(new Columns.Doubt("query", query, query));
    }
  }

  private void response() {
    if (columns.lacks("status")) {
      List<Column> statuses =
          columns.free(
              column ->
                  column.isUsual()
                      && 10 * column.count(ValueKind.STATUS) >= 8 * column.present()
                      && !column.nameHas("size|byte|len|port|time|dur|ms"));
      columns.choose(
          "status",
          Columns.narrow(
              statuses,
              List.of(
                  column -> column.nameHas("stat|code"),
                  column -> columns.follows(column, "request", "protocol"),
                  Column::isFull,
                  column -> columns.follows(column, "url", "path", "query"))));
    }
    if (columns.lacks("size")) {
      columns.chooseFirst(
          "size",
          columns.free(
              column ->
                  isWhole(column)
                      && (columns.follows(column, "status")
                          || column.nameHas(
                              "^(?!.*(req|rec|in\\b|header)).*(size|bytes|length)"))));
    }
    if (columns.lacks("id")) {
      columns.chooseFirst(
          "id",
          columns.free(
              column ->
                  column.holds(ValueKind.ID)
                      && (column.name.isEmpty() || column.nameHas("req.*id|^rid$"))));
    }
  }

  private static boolean isWhole(Column column) {
    return column.holds(ValueKind.NUMBER, ValueKind.STATUS) && !column.anyHas(".");
  }
}
