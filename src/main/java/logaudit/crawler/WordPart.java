package logaudit.crawler;

import java.io.Serializable;
import java.util.Locale;
import logaudit.base.csv.CsvRow;

/**
 * Text that a rule file looks for inside words.
 *
 * @param text in lower case
 * @param last no letter may follow it, so that "bot$" finds ShelfBot and not Bottle
 */
record WordPart(String text, boolean last) implements Serializable {
  static WordPart of(String word, CsvRow row) {
    String text = word.replace("$", "").toLowerCase(Locale.ROOT);
    if (text.length() < 3) {
      throw row.badValue("words", word, "three letters or more");
    }
    return new WordPart(text, word.endsWith("$"));
  }

  boolean isAt(String lowerCase, int at) {
    int end = at + text.length();
    return lowerCase.startsWith(text, at)
        && (!last || end == lowerCase.length() || !UserAgent.isLetter(lowerCase.charAt(end)));
  }

  boolean isIn(String lowerCase) {
    int at = lowerCase.indexOf(text);
    while (at >= 0 && !isAt(lowerCase, at)) {
      at = lowerCase.indexOf(text, at + 1);
    }
    return at >= 0;
  }
}
