package logaudit.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import logaudit.base.Mergeable;
import org.jspecify.annotations.Nullable;

/**
 * A summary for each small number that has one, such as a {@linkplain Judged#row row} or a site.
 */
public final class PerRow<T extends Mergeable<? super T>> implements Mergeable<PerRow<T>> {
  private final transient IntFunction<T> empty;

  /** No array of objects, since a cast to an interface is slow. */
  private @Nullable Mergeable<?>[] rows;

  public PerRow(Supplier<T> empty) {
    this(row -> empty.get(), new Mergeable<?>[0]);
  }

  private PerRow(IntFunction<T> empty, Mergeable<?>[] rows) {
    this.rows = rows;
    this.empty = empty;
  }

  /** For summaries that start from their number. */
  public static <T extends Mergeable<? super T>> PerRow<T> byNumber(IntFunction<T> empty) {
    return new PerRow<>(empty, new Mergeable<?>[0]);
  }

  @SuppressWarnings("unchecked") // Nothing else is put there.
  public @Nullable T get(int row) {
    return row < rows.length ? (T) rows[row] : null;
  }

  /** Makes it, if there is none. */
  public T of(int row) {
    T summary = get(row);
    return summary != null ? summary : put(row, empty.apply(row));
  }

  public T put(int row, T summary) {
    if (row >= rows.length) {
      rows = Arrays.copyOf(rows, row + 1 + rows.length / 2);
    }
    rows[row] = summary;
    return summary;
  }

  public List<Integer> indices() {
    List<Integer> indices = new ArrayList<>();
    for (int row = 0; row < rows.length; row++) {
      if (rows[row] != null) {
        indices.add(row);
      }
    }
    return indices;
  }

  @Override
  public void merge(PerRow<T> other) {
    for (int row : other.indices()) {
      T mine = get(row);
      if (mine == null) {
        put(row, other.of(row));
      } else {
        mine.merge(other.of(row));
      }
    }
  }
}
