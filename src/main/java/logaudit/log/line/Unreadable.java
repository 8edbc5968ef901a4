package logaudit.log.line;

/** Why a line could not be read. */
public enum Unreadable {
  /** It does not fit the file's format: cut short, torn, or something else altogether. */
  MALFORMED,
  BAD_TIME,
  /** It fits the format but has no method or target, as when a client sends TLS to port 80. */
  NOT_A_REQUEST,
  TOO_LONG
}
