package logaudit.crawler;

import java.util.List;
import logaudit.crawler.AgentWords.Meaning;
import logaudit.crawler.UserAgent.Place;
import logaudit.crawler.UserAgent.Word;
import org.jspecify.annotations.Nullable;

/** Finds the name that a bot outside the table gives itself: the most telling word's phrase. */
final class ProductName {
  private static final int MAX_LENGTH = 40;

  /** Why a word may be the name, the least telling first. */
  private enum Lead {
    NONE,
    STRAY_WORD,
    PRODUCT,
    JOB,
    COMPATIBLE,
    FIRST_WORD,
    /** Mastodon in "http.rb/5 (Mastodon/4; +https://social.example)". */
    USER_OF_LIBRARY,
    ROBOT
  }

  private final UserAgent header;
  private final List<Word> words;
  private final AgentWords vocabulary;

  private ProductName(UserAgent header, AgentWords vocabulary) {
    this.header = header;
    this.words = header.words();
    this.vocabulary = vocabulary;
  }

  /** In printable ASCII; null if no word is a name. */
  static @Nullable String of(UserAgent header, AgentWords vocabulary) {
    return new ProductName(header, vocabulary).find();
  }

  private @Nullable String find() {
    int best = -1;
    Lead bestLead = Lead.NONE;
    for (int at = 0; at < words.size(); at++) {
      Lead lead = leadOf(at);
      if (lead.compareTo(bestLead) > 0) {
        best = at;
        bestLead = lead;
      }
    }
    if (best < 0) {
      return null;
    }
    int start = words.get(firstOfPhrase(best)).start();
    int end = Math.min(words.get(lastOfPhrase(best)).end(), start + MAX_LENGTH);
    return header.text().substring(start, end).replace('+', ' ').strip();
  }

  private Lead leadOf(int at) {
    Word word = words.get(at);
    if (!mayName(word) || ListedName.longestAt(word, header, vocabulary) != null) {
      return Lead.NONE;
    }
    if (isRobotsName(word)
        && (word.versioned() || isSecondOfName(at) || word.place() == Place.COMPATIBLE)) {
      return Lead.ROBOT;
    }
    if (word.place() == Place.FIRST || word.place() == Place.COMPATIBLE) {
      return word.place() == Place.FIRST ? Lead.FIRST_WORD : Lead.COMPATIBLE;
    }
    char before = header.charAt(word.start() - 1);
    boolean followsLibrary = at == 1 && words.get(0).meaning() == Meaning.LIBRARY;
    if (followsLibrary && before == '(' && word.versioned() && header.hasContact()) {
      return Lead.USER_OF_LIBRARY;
    }
    if (word.meaning() != null && word.meaning() != Meaning.GADGET) {
      boolean namesNobody = isGeneric(word) && firstOfPhrase(at) == at && !word.versioned();
      return namesNobody ? Lead.STRAY_WORD : Lead.JOB;
    }
    if (word.place() == Place.MODEL
        || word.text().length() <= 3
        || isLocale(word)
        || before == '/') {
      return Lead.NONE;
    }
    return word.versioned() ? Lead.PRODUCT : Lead.STRAY_WORD;
  }

  /** Whether it is the second word of the header's first phrase, as in "Acme ShopBot". */
  private boolean isSecondOfName(int at) {
    return at == 1 && words.get(at).joined();
  }

  /** "Example Bot" is one name, but "ExampleBot" needs no word before it. */
  private int firstOfPhrase(int lead) {
    int first = lead;
    while (isGeneric(words.get(lead))
        && words.get(first).joined()
        && mayName(words.get(first - 1))) {
      first--;
    }
    return first;
  }

  /** A name runs on through capitalised words, and up to a word such as "crawler" or a version. */
  private int lastOfPhrase(int lead) {
    boolean whole = isRobotsName(words.get(lead));
    int last = lead;
    for (int at = lead + 1; at < words.size(); at++) {
      Word word = words.get(at);
      if (!word.joined() || !mayName(word)) {
        break;
      }
      boolean capital = at == last + 1 && Character.isUpperCase(header.charAt(word.start()));
      if (!whole && (capital || isGeneric(word) || word.versioned())) {
        last = at;
      }
    }
    return last;
  }

  private static boolean mayName(Word word) {
    Meaning meaning = word.meaning();
    return word.place() != Place.MENTION
        && (meaning == null ? word.place() != Place.VERSION : meaning.isStem());
  }

  private boolean isRobotsName(Word word) {
    return word.meaning() == Meaning.ROBOT && !isGeneric(word);
  }

  private boolean isGeneric(Word word) {
    return word.meaning() != Meaning.GADGET && vocabulary.isGeneric(word.text());
  }

  private static boolean isLocale(Word word) {
    return word.text().length() == 5 && !UserAgent.isLetter(word.text().charAt(2));
  }
}
