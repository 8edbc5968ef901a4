package logaudit.robots;

/**
 * A defensible way to read a file that departs from the main reading, which is RFC 9309 with the
 * leniency and the limits of Google's parser. A set of these is a whole reading; the empty set is
 * the main one.
 */
public enum Interpretation {
  /** Escapes in the URL are compared as they were sent, as Google's matcher does. */
  LITERAL_ESCAPES("depends on how percent-encoding is read"),
  /** A misspelt field, or one without its colon, is skipped. */
  STRICT_FIELDS("depends on a misspelt line"),
  /** There is no limit on the size of the file or of a line. */
  NO_SIZE_LIMIT("depends on text beyond the size limit"),
  /** The line that the 500 KiB limit cuts is dropped, not used as far as it goes. */
  NO_CUT_LINE("depends on the line that the 500 KiB limit cuts"),
  /** Any field ends a run of User-agent lines, not only Allow and Disallow. */
  SPLIT_GROUPS("depends on whether a line between User-agent lines ends the group"),
  /** Allowing /dir/index.html does not also allow /dir/. */
  NO_INDEX_ALIAS("depends on whether allowing index.html allows its folder"),
  /** "MJ12bot/1.4" names MJ12bot, although Google's parser cuts it at the first digit. */
  VERSIONED_TOKENS("depends on whether a token with a version names it");

  private final String doubt;

  Interpretation(String doubt) {
    this.doubt = doubt;
  }

  /** Why a verdict that this reading changes is uncertain. */
  public String doubt() {
    return doubt;
  }
}
