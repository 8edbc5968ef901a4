package logaudit.base;

/** Finds the parts of a request's target, which is its path and query, without allocating. */
public final class Targets {
  /** Takes one name=value of a query. Without an =, {@code equals} is {@code to}. */
  public interface Term {
    void take(byte[] target, int from, int equals, int to);
  }

  /** No real URL has more, and each costs a look-up. */
  private static final int MAX_TERMS = 32;

  private Targets() {}

  /** Where the query's ? stands, or {@code to}. */
  public static int pathEnd(byte[] target, int from, int to) {
    return find(target, '?', from, to);
  }

  /** The end of the first folder, such as /shop/. For a file at the top it is the end of /. */
  public static int sectionEnd(byte[] target, int from, int to) {
    int at = from + 1;
    while (at < to && target[at] != '/' && target[at] != '?') {
      at++;
    }
    return at < to && target[at] == '/' ? at + 1 : Math.min(from + 1, to);
  }

  public static void forEachTerm(byte[] target, int from, int to, Term term) {
    int start = pathEnd(target, from, to) + 1;
    for (int terms = 0; start < to && terms < MAX_TERMS; terms++) {
      int end = find(target, '&', start, to);
      if (end > start) {
        term.take(target, start, find(target, '=', start, end), end);
      }
      start = end + 1;
    }
  }

  /** The first such byte, or {@code to}. */
  public static int find(byte[] bytes, char wanted, int from, int to) {
    int at = from;
    while (at < to && bytes[at] != wanted) {
      at++;
    }
    return at;
  }
}
