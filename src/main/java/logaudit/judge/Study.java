package logaudit.judge;

import java.io.Serializable;
import logaudit.base.Mergeable;

/**
 * A question put to the judged requests. Each thread or task fills its own, and they are merged.
 * All the requests for one target, on any host, come in one run and to one instance.
 */
public interface Study<S extends Study<S>> extends Mergeable<S> {
  /** Makes an empty study. */
  interface Factory<S> extends Serializable {
    S create(Context context);
  }

  /** A request within the user's time range, by a person or by a crawler that the user chose. */
  void add(Judged judged);

  /** No more requests for the current target will come. */
  default void endUrl() {}
}
