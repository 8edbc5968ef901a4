package logaudit.identity;

/** Whether a request's address bears out its user agent. */
public enum Identity {
  /** Not checked. */
  CLAIMED,
  VERIFIED,
  UNVERIFIABLE,
  IMPOSTOR
}
