package logaudit.spark;

import java.io.Serializable;
import java.util.Arrays;
import logaudit.base.Mergeable;

/** A summary, and how many bytes of records were written to each partition along with it. */
final class Outcome<R extends Mergeable<R>> implements Serializable {
  private static final long serialVersionUID = 1;

  final R summary;
  final long[] sizes;

  Outcome(R summary, long[] sizes) {
    this.summary = summary;
    this.sizes = sizes;
  }

  Outcome<R> plus(Outcome<R> other) {
    summary.merge(other.summary);
    Arrays.setAll(sizes, partition -> sizes[partition] + other.sizes[partition]);
    return this;
  }
}
