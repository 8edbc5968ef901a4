package logaudit.identity;

/** Whether a request's address bears out its user agent. */
public enum Identity {
  /** There is nothing to check it against. */
  CLAIMED,
  VERIFIED,
  /** The evidence speaks against the claim, but does not settle it. */
  UNVERIFIABLE,
  IMPOSTOR
}
