package logaudit.base;

import java.io.Serializable;

/** A summary of part of the input. The merged whole must not depend on the split or the order. */
public interface Mergeable<T extends Mergeable<T>> extends Serializable {
  /** Adds the other summary, which must not be used afterwards. */
  void merge(T other);
}
