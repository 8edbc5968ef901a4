package logaudit.audit.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import logaudit.base.Mergeable;
import org.jspecify.annotations.Nullable;

/** A summary for each {@linkplain Judged#row row} that has one, found by index since all ask. */
public final class PerRow<T extends Mergeable<T>> implements Mergeable<PerRow<T>> {
  private static final long serialVersionUID = 1;

  private final List<@Nullable T> rows = new ArrayList<>();

  public @Nullable T get(int row) {
    return row < rows.size() ? rows.get(row) : null;
  }

  public T of(int row, Supplier<T> empty) {
    T summary = get(row);
    return summary != null ? summary : put(row, empty.get());
  }

  public T put(int row, T summary) {
    while (rows.size() <= row) {
      rows.add(null);
    }
    rows.set(row, summary);
    return summary;
  }

  public IntStream indices() {
    return IntStream.range(0, rows.size()).filter(row -> rows.get(row) != null);
  }

  @Override
  public void merge(PerRow<T> other) {
    other
        .indices()
        .forEach(
            row -> {
              T mine = get(row);
              T theirs = Objects.requireNonNull(other.get(row));
              if (mine == null) {
                put(row, theirs);
              } else {
                mine.merge(theirs);
              }
            });
  }
}
