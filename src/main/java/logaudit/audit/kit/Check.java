package logaudit.audit.kit;

import java.io.Serializable;
import logaudit.base.Mergeable;
import logaudit.ingest.Needs;
import logaudit.judge.Judged;
import logaudit.judge.Study;

/**
 * One of the audit's questions. It owns its state, any further pass that it needs, and what it
 * reports. Each thread or task fills its own instance, and they are merged into a fresh one, so
 * what its factory gives it may be transient.
 */
public interface Check<C extends Check<C>> extends Mergeable<C> {
  /** Whose requests a check is shown. */
  enum Whose {
    BOTS,
    BROWSERS,
    BOTH,
    NOBODY
  }

  /** A kind of check: the text that it needs, and how to make an empty one. */
  record Kind(Needs needs, Study.Factory<? extends Check<?>> factory) implements Serializable {
    public static Kind of(Study.Factory<? extends Check<?>> factory) {
      return new Kind(Needs.NOTHING, factory);
    }
  }

  default Whose whose() {
    return Whose.BOTS;
  }

  /** A request within the user's range. All those for one target come in a run. */
  void add(Judged judged, Regrouping out);

  /** No more requests for the current target will come. */
  default void endUrl(Regrouping out) {}

  /** This instance will be shown nothing more, so it must write out what it has held back. */
  default void endPass(Regrouping out) {}

  /** Takes the records that this kind of check wrote under one key and subkey, in their order. */
  default void regrouped(Regrouping.Group records, Regrouping out) {}

  /** Called once, on the merged whole, in the order of the list of checks. */
  void report(Results results);
}
