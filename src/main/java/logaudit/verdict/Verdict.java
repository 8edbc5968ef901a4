package logaudit.verdict;

/** Each crawler request gets exactly one. */
public enum Verdict {
  /** The group that the crawler selects permits it. */
  ALLOWED,
  /** That group forbids it, whatever the server answered. */
  VIOLATION,
  /** Forbidden, but the operator says that this fetcher does not follow robots.txt. */
  EXEMPT,
  /** Forbidden by the live version, but allowed by one that the crawler may still have cached. */
  GRACE,
  /** Forbidden on one defensible reading and not on another. */
  UNCERTAIN,
  /** No robots.txt is known for that host and time. */
  UNJUDGED
}
