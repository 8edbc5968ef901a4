package logaudit.change;

import logaudit.audit.Study;

/** Puts a study to the logs. {@code pipeline::study} is one. */
public interface Replay {
  <S extends Study<S>> S study(Study.Factory<S> factory);
}
