package logaudit.judge;

/** Puts a study to the logs. */
public interface Replay {
  <S extends Study<S>> S study(Study.Factory<S> factory);
}
