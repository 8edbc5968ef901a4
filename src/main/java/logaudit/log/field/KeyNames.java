package logaudit.log.field;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import logaudit.base.csv.CsvHeader;
import logaudit.log.line.LogReader.Tier;
import org.jspecify.annotations.Nullable;

/** What a format's keys mean. It serves JSON, CSV, W3C fields and a server's variables alike. */
public final class KeyNames implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * The meaning of one key.
   *
   * @param rank of several keys for a field, the lowest with a value wins
   * @param values for a condition, the beginnings of the values that meet it
   */
  public record Binding(Field field, int rank, List<String> values) implements Serializable {}

  private final Map<String, Binding> exact = new HashMap<>();
  private final Map<String, Binding> loose = new HashMap<>();
  private final Map<String, String> facts = new HashMap<>();

  /** Earlier rows win. */
  KeyNames(String name, List<FormatRow> rows) {
    facts.put("name", name);
    int rank = 0;
    for (FormatRow row : rows) {
      Field field = Field.named(row.field());
      if (field == null) {
        facts.putIfAbsent(row.field(), row.value());
        continue;
      }
      Map<String, List<String>> conditions = new HashMap<>();
      for (String entry : row.keys()) {
        int equals = field.isCondition() ? entry.indexOf('=') : -1;
        String key = equals < 0 ? entry : entry.substring(0, equals);
        List<String> values = conditions.computeIfAbsent(key, unused -> new ArrayList<>());
        if (equals >= 0) {
          values.add(entry.substring(equals + 1).toLowerCase(Locale.ROOT));
        }
        // The exact spelling wins, or a client could shadow a header with a look-alike.
        exact.putIfAbsent(key, new Binding(field, rank++, values));
        loose.putIfAbsent(CsvHeader.key(key), new Binding(field, rank++, values));
      }
    }
  }

  public @Nullable Binding binding(String key) {
    Binding alike = loose.get(CsvHeader.key(key));
    Binding same = exact.get(key);
    return same != null && (alike == null || same.rank() < alike.rank()) ? same : alike;
  }

  public List<@Nullable Binding> bindings(List<String> keys) {
    List<@Nullable Binding> bindings = new ArrayList<>();
    for (String key : keys) {
      bindings.add(binding(key));
    }
    return bindings;
  }

  public Set<Field> fields(Collection<String> keys) {
    Set<Field> fields = EnumSet.noneOf(Field.class);
    for (String key : keys) {
      Binding binding = binding(key);
      if (binding != null) {
        fields.add(binding.field());
      }
    }
    return fields;
  }

  /** Whether a JSON object at this path can hold a key of ours. */
  public boolean looksInside(String path) {
    String start = CsvHeader.key(path);
    return loose.keySet().stream().anyMatch(key -> key.startsWith(start));
  }

  /** The value of a row that is not about a key, or empty. */
  String fact(String name) {
    return facts.getOrDefault(name, "");
  }

  /**
   * Describes a file in this vocabulary.
   *
   * @param syntax such as JSON, which names a file that has only the usual keys
   */
  public About about(String syntax) {
    String tier = facts.getOrDefault("tier", "server").toUpperCase(Locale.ROOT);
    return new About(
        fact("name").equals(FormatTable.USUAL) ? syntax : fact("name"),
        Tier.valueOf(tier),
        fact("advice"));
  }
}
