package logaudit.log.field;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Objects;
import logaudit.log.line.Extra;

/** The meaning of one key of a file. */
public final class Binding {
  static final int SLOTS = Field.values().length + Extra.ALL.size();

  public final String key;
  public final Field field;

  /** The field's name in formats.csv, or empty for a key whose value is not read. */
  public final String label;

  /** Of several keys for a field, the lowest with a value wins. */
  public final int rank;

  /** Only a usual name suggests the meaning. Neither the user nor a vendor has stated it. */
  public final boolean guessed;

  final int slot;

  /** What an optional number must be divided by, as digits. Mostly empty. */
  final byte[] divisor;

  final Condition[] conditions;

  Binding(String key, String label, int rank, boolean guessed, List<Condition> conditions) {
    this.key = key;
    this.label = label;
    this.rank = rank;
    this.guessed = guessed;
    this.conditions = conditions.toArray(Condition[]::new);
    field = Objects.requireNonNullElse(Field.named(label), Field.UNUSED);
    Extra extra = Field.extraNamed(label);
    slot = extra == null ? slotOf(field) : slotOf(extra);
    divisor =
        switch (extra == null ? "" : label.substring(extra.name().length())) {
          case "-ms" -> "1000".getBytes(UTF_8);
          case "-us" -> "1000000".getBytes(UTF_8);
          case "-ns" -> "1000000000".getBytes(UTF_8);
          default -> new byte[0];
        };
  }

  public boolean is(Extra extra) {
    return slot == slotOf(extra);
  }

  /** Some value of it would mark or skip its entry. */
  public boolean isCondition() {
    return conditions.length > 0;
  }

  @SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
  static int slotOf(Field field) {
    return field.ordinal();
  }

  @SuppressWarnings("EnumOrdinal")
  static int slotOf(Extra extra) {
    return SLOTS - 1 - extra.ordinal();
  }
}
