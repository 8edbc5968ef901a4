package logaudit.crawler;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logaudit.crawler.AgentWords.Meaning;
import org.jspecify.annotations.Nullable;

/** The start of a User-Agent header, cut into words, each with its meaning and its place. */
final class UserAgent {
  static final int MAX_LENGTH = 512;

  /**
   * A run of letters, digits, dots, hyphens and underscores with two letters or more.
   *
   * @param text in lower case
   * @param meaning null if the vocabulary lacks it
   * @param joined only spaces part it from the word before, so the two may be one name
   * @param versioned a slash follows it
   */
  record Word(
      String text,
      int start,
      int end,
      @Nullable Meaning meaning,
      Place place,
      boolean joined,
      boolean versioned) {}

  /** Where a word stands, which changes what it proves. */
  enum Place {
    FIRST,
    /** Right after "compatible", where a bot in a browser's header names itself. */
    COMPATIBLE,
    /** After a word such as "like", up to the end of the clause: somebody else's name. */
    MENTION,
    /** In a browser's brackets after "Android", where a maker names its device as it likes. */
    MODEL,
    /** A product's version, such as "7a2f" in "Name/7a2f". */
    VERSION,
    ELSEWHERE
  }

  private final String text;
  private final char[] chars;
  private final List<Word> words = new ArrayList<>();
  private boolean hasContact;

  /** The place of the words to come, as those before have set it. */
  private Place clause = Place.ELSEWHERE;

  UserAgent(String header, AgentWords vocabulary) {
    text = startOf(header);
    chars = text.toCharArray();
    for (int at = 0; at < chars.length; ) {
      char next = chars[at];
      if (startsWord(next)) {
        at = readWord(at, vocabulary);
        continue;
      }
      if (next == ')' || (clause == Place.MENTION && (next == ';' || next == ','))) {
        clause = Place.ELSEWHERE;
      }
      at++;
    }
  }

  static String startOf(String header) {
    return header.substring(0, Math.min(header.length(), MAX_LENGTH));
  }

  String text() {
    return text;
  }

  /** All but those in URLs and e-mail addresses, which often name a sibling crawler. */
  List<Word> words() {
    return words;
  }

  /** Whether it holds a URL or an e-mail address. */
  boolean hasContact() {
    return hasContact;
  }

  /** A space outside the text. */
  char charAt(int at) {
    return at >= 0 && at < chars.length ? chars[at] : ' ';
  }

  static boolean startsWord(char next) {
    return isLetter(next) || isDigit(next);
  }

  static boolean isLetter(char next) {
    return (char) ((next | 0x20) - 'a') < 26;
  }

  static boolean isDigit(char next) {
    return next >= '0' && next <= '9';
  }

  private int readWord(int start, AgentWords vocabulary) {
    int end = start;
    int letters = 0;
    for (; end < chars.length; end++) {
      if (isLetter(chars[end])) {
        letters++;
      } else if (!continuesWord(end)) {
        break;
      }
    }
    if (isContact(start, end)) {
      hasContact = true;
      return endOfContact(end);
    }
    if (letters >= 2) {
      int trimmed = end;
      while (!startsWord(charAt(trimmed - 1))) {
        trimmed--;
      }
      String word = text.substring(start, trimmed).toLowerCase(Locale.ROOT);
      add(word, start, trimmed, vocabulary.meaning(word));
    }
    return end;
  }

  private boolean continuesWord(int at) {
    char next = charAt(at);
    boolean apostrophe = next == '\'' && charAt(at + 1) == 's';
    return isDigit(next) || next == '-' || next == '_' || next == '.' || apostrophe;
  }

  private boolean isContact(int start, int end) {
    return switch (charAt(end)) {
      case ':' -> charAt(end + 1) == '/' && text.regionMatches(true, start, "http", 0, 4);
      case '@' -> isLetter(charAt(end + 1)) && hasDomainBefore(endOfContact(end), end);
      default ->
          end > start + 4
              && chars[start + 3] == '.'
              && text.regionMatches(true, start, "www.", 0, 4);
    };
  }

  private boolean hasDomainBefore(int end, int from) {
    int dot = text.lastIndexOf('.', end - 1);
    while (dot > from && !isLetter(charAt(dot + 1))) {
      dot = text.lastIndexOf('.', dot - 1);
    }
    return dot > from;
  }

  private int endOfContact(int from) {
    int end = from;
    while (" ;(),+".indexOf(charAt(end)) < 0) {
      end++;
    }
    return end;
  }

  private void add(String word, int start, int end, @Nullable Meaning meaning) {
    Word before = words.isEmpty() ? null : words.get(words.size() - 1);
    // IIS writes each space as a plus sign.
    boolean joined = before != null && holdsOnly(before.end(), start, " +");
    Place place = placeAfter(before, start);
    words.add(new Word(word, start, end, meaning, place, joined, charAt(end) == '/'));
    if (meaning == Meaning.MENTION) {
      clause = Place.MENTION;
    } else if (meaning == Meaning.ENGINE && clause == Place.MENTION) {
      // Every browser says "like Gecko".
      clause = Place.ELSEWHERE;
    } else if (word.equals("android") && isInFirstBrackets(start)) {
      clause = Place.MODEL;
    }
  }

  private Place placeAfter(@Nullable Word before, int start) {
    if (before == null) {
      return Place.FIRST;
    }
    if (charAt(start - 1) == '/' && isDigit(charAt(start))) {
      return Place.VERSION;
    }
    boolean compatible =
        before.text().equals("compatible") && holdsOnly(before.end(), start, " +;,:");
    return compatible && clause != Place.MENTION ? Place.COMPATIBLE : clause;
  }

  private boolean isInFirstBrackets(int at) {
    int open = text.indexOf('(');
    return open >= 0 && open < at && text.lastIndexOf(')', at) < 0;
  }

  private boolean holdsOnly(int from, int to, String marks) {
    for (int at = from; at < to; at++) {
      if (marks.indexOf(text.charAt(at)) < 0) {
        return false;
      }
    }
    return true;
  }
}
