package logaudit.log.field;

/** How to read 06/08/2026. */
public enum DateOrder {
  /** As other dates in the file show. */
  AUTO,
  DMY,
  MDY
}
