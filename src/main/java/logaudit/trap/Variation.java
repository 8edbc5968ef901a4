package logaudit.trap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import logaudit.base.Bytes;
import logaudit.base.Hashes;
import logaudit.base.KeyText;
import logaudit.base.QueryTerms;
import logaudit.base.StandIn;
import logaudit.judge.Url;

/**
 * Finds each place where a URL may vary a page: a parameter's value, a number or hash in the path,
 * or a folder that repeats. One thread uses it for URL after URL.
 */
final class Variation {
  /** What a value looks like. */
  enum Look {
    /** An id or a slug. */
    PLAIN,
    /** Words with a space between them, or in another alphabet. */
    WORDS,
    /** A date, a URL or a path: something that a template fills in. */
    FILLED_IN,
    HASH,
    LOOP
  }

  /** Is told of each variation, which it must not keep. */
  interface Sink {
    void take(Variation variation);
  }

  private static final int MAX_NAME_LENGTH = 40;
  private static final int MAX_FOLDERS = 24;
  private static final int DATE_LENGTH = "2026-01-31".length();

  /** As long as an MD5 sum. A shorter run of hex digits may be any id. */
  private static final int MIN_HASH_LENGTH = 32;

  /** What a rule would match: "name=" for a parameter, and else a pattern for the path. */
  final KeyText pattern = new KeyText();

  /** Hashes of what varies, and of the page that it is a variant of. */
  long value;

  long page;
  Look look = Look.PLAIN;

  /** The URL gives this parameter several values. */
  boolean repeats;

  private final int[] slashes = new int[MAX_FOLDERS + 1];
  private byte[] text = {};

  void findAll(Url url, Sink sink) {
    text = url.text;
    repeats = false;
    if (findInPath(url.pathEnd())) {
      sink.take(this);
    }
    QueryTerms terms = url.terms();
    int hashedTo = -1;
    for (int term = 0; term < terms.size(); term++) {
      int equalsSign = terms.equalsSign(term);
      if (equalsSign < terms.end(term) && isSafeInRule(terms.start(term), equalsSign)) {
        pattern.set(text, terms.start(term), equalsSign + 1);
        repeats = url.repeatsName(term);
        // A wiki or a shop names the page in its first parameter.
        int pageEnd = term == 0 ? url.pathEnd() : terms.end(0);
        page = pageEnd == hashedTo ? page : Hashes.of(text, 0, pageEnd);
        hashedTo = pageEnd;
        setValue(equalsSign + 1, terms.end(term));
        sink.take(this);
      }
    }
  }

  private boolean findInPath(int end) {
    int names = 0;
    for (int at = 0; at < end && names < MAX_FOLDERS; at = Bytes.find(text, at + 1, end, '/')) {
      slashes[names++] = at;
    }
    slashes[names] = end;
    return findLoop(names, end) || findNumber(names, end);
  }

  private boolean findLoop(int names, int end) {
    for (int again = 1; again < names - 1; again++) {
      for (int first = 0; first < again; first++) {
        if (Arrays.equals(
                text, slashes[first], slashes[first + 1], text, slashes[again], slashes[again + 1])
            && isSafeInRule(slashes[first] + 1, slashes[first + 1])
            && !isNumber(slashes[first] + 1, slashes[first + 1])) {
          String folder = folder(first);
          setPattern(
              (first == 0 ? "" : "/*")
                  + folder
                  + (again == first + 1 ? "" : "*/")
                  + folder.substring(1));
          int last = Bytes.findLast(text, 0, end - 1, '/');
          page = Hashes.of(text, last, end);
          value = Hashes.of(text, 0, last);
          look = Look.LOOP;
          return true;
        }
      }
    }
    return false;
  }

  private boolean findNumber(int names, int end) {
    for (int name = 0; name < names; name++) {
      int from = slashes[name] + 1;
      int to = Bytes.find(text, from, slashes[name + 1], '.');
      if ((isNumber(from, to) || isHash(from, to))
          && (name == 0 || isSafeInRule(slashes[name - 1] + 1, from - 1))) {
        setPattern(name == 0 ? "/" : (name == 1 ? "" : "/*") + folder(name - 1));
        page = Hashes.of(Hashes.of(text, 0, from), Hashes.of(text, to, end));
        setValue(from, to);
        return true;
      }
    }
    return false;
  }

  private String folder(int name) {
    return new String(text, slashes[name], slashes[name + 1] + 1 - slashes[name], ISO_8859_1);
  }

  private void setPattern(String path) {
    pattern.set(path.getBytes(ISO_8859_1));
  }

  private void setValue(int from, int to) {
    value = Hashes.of(text, from, to);
    look = isHash(from, to) ? Look.HASH : isDate(from, to) ? Look.FILLED_IN : lookOfText(from, to);
  }

  private Look lookOfText(int from, int to) {
    for (int at = from; at < to; at++) {
      if (text[at] > ':' || Bytes.isDigit(text[at])) {
        continue;
      }
      int letter = text[at] == '%' ? Bytes.escaped(text, at, to) : text[at] & 0xff;
      if (letter == ':' || (letter == '/' && at == from)) {
        return Look.FILLED_IN;
      }
      if (letter >= 0x80 || letter == ' ' || letter == '+') {
        return Look.WORDS;
      }
    }
    return Look.PLAIN;
  }

  private boolean isNumber(int from, int to) {
    return from < to && (Bytes.skipDigits(text, from, to) == to || isDate(from, to));
  }

  private boolean isDate(int from, int to) {
    return to - from == DATE_LENGTH
        && text[from + 4] == '-'
        && text[from + 7] == '-'
        && Bytes.isDigit(text[from]);
  }

  private boolean isHash(int from, int to) {
    int at = from;
    while (to - from >= MIN_HASH_LENGTH && at < to && Character.digit(text[at], 16) >= 0) {
      at++;
    }
    return (at == to && at > from) || StandIn.isOfHex(text, from, to);
  }

  /** A stranger's text may go into a proposed rule only if it means nothing there. */
  private boolean isSafeInRule(int from, int to) {
    for (int at = from; at < to; at++) {
      if (!Bytes.isLetter(text[at]) && !Bytes.isDigit(text[at]) && "_.%[]-".indexOf(text[at]) < 0) {
        return false;
      }
    }
    return from < to && to - from <= MAX_NAME_LENGTH;
  }
}
