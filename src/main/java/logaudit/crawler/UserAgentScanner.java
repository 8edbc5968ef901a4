package logaudit.crawler;

import java.util.Locale;
import logaudit.crawler.AgentWords.Meaning;
import logaudit.crawler.Crawler.Trait;
import org.jspecify.annotations.Nullable;

/** One pass over the words of a User-Agent header, and the signs that it found. */
final class UserAgentScanner {
  static final int LONGEST = 512;
  private static final int MAX_TOKEN_LENGTH = 40;

  /** Where a product token can come from, the least telling first. */
  private enum Lead {
    NONE,
    STRAY_WORD,
    PRODUCT,
    JOB,
    COMPATIBLE,
    FIRST_WORD,
    ROBOT
  }

  private final String text;
  private final int length;
  private final AgentWords vocabulary;

  private @Nullable Crawler known;
  private boolean robotSign;
  private boolean callsItselfRobot;
  private boolean contact;
  private boolean job;
  private boolean domain;
  private boolean compatibleStranger;
  private boolean mozilla;
  private boolean mozilla5;
  private boolean engine;
  private boolean safari;
  private boolean desktop;
  private boolean person;
  private boolean app;

  private Lead lead = Lead.NONE;
  private int tokenStart;
  private int tokenEnd;

  private String previous = "";
  private int words;
  private int phraseStart = -1;
  private boolean inMention;
  private boolean inDevice;
  private boolean afterAndroid;

  UserAgentScanner(String text, AgentWords vocabulary) {
    this.text = text;
    this.length = Math.min(text.length(), LONGEST);
    this.vocabulary = vocabulary;
    for (int at = 0; at < length; ) {
      char next = text.charAt(at);
      if (startsWord(next)) {
        at = readWord(at);
        continue;
      }
      if (next != ' ' && next != '+') {
        phraseStart = -1;
        inMention &= next != ';' && next != ')' && next != ',';
        inDevice = afterAndroid && next != ')';
        afterAndroid = inDevice;
      }
      at++;
    }
  }

  @Nullable Crawler knownCrawler() {
    return known;
  }

  boolean isBot() {
    if (robotSign || contact || !hasPersonsShape()) {
      return true;
    }
    // Before Mozilla/5.0, every small browser called itself "compatible".
    return (compatibleStranger && mozilla5) || ((job || domain) && !isApp());
  }

  // Scripts often send the start of a modern browser's header and stop before the engine.
  private boolean hasPersonsShape() {
    return person || engine || (desktop && !mozilla5);
  }

  // Apps have names such as CamScanner or Bol.com. A bot that acts a phone copies its browser.
  private boolean isApp() {
    return app || (person && !safari);
  }

  /** The name that the bot gives itself, in printable ASCII. */
  @Nullable String productToken() {
    return lead == Lead.NONE
        ? null
        : text.substring(tokenStart, Math.min(tokenEnd, tokenStart + MAX_TOKEN_LENGTH))
            .replace('+', ' ')
            .strip();
  }

  static boolean startsWord(char next) {
    return isLetter(next) || isDigit(next);
  }

  private static boolean isLetter(char next) {
    return (char) ((next | 0x20) - 'a') < 26;
  }

  private static boolean isDigit(char next) {
    return next >= '0' && next <= '9';
  }

  private char charAt(int at) {
    return at >= 0 && at < length ? text.charAt(at) : ' ';
  }

  private int readWord(int start) {
    int end = start;
    int letters = 0;
    for (char next = charAt(end);
        startsWord(next) || next == '-' || next == '_' || next == '.';
        next = charAt(++end)) {
      letters += isLetter(next) ? 1 : 0;
    }
    if (letters < 2 && charAt(end) != '@') {
      phraseStart = -1;
      return end;
    }
    if (isContact(start, end)) {
      contact = true;
      phraseStart = -1;
      return endOfContact(end);
    }
    int trimmed = end;
    while (!startsWord(text.charAt(trimmed - 1))) {
      trimmed--;
    }
    String word = text.substring(start, trimmed).toLowerCase(Locale.ROOT);
    matchKnown(word, start);
    weigh(word, start, trimmed);
    previous = word;
    words++;
    return end;
  }

  // URLs and e-mail addresses often name a sibling crawler, so their words are never read.
  private boolean isContact(int start, int end) {
    return switch (charAt(end)) {
      case ':' -> charAt(end + 1) == '/' && text.regionMatches(true, start, "http", 0, 4);
      case '@' -> isLetter(charAt(end + 1)) && text.lastIndexOf('.', endOfContact(end)) > end;
      default -> charAt(start + 3) == '.' && text.regionMatches(true, start, "www", 0, 3);
    };
  }

  private int endOfContact(int from) {
    int end = from;
    while (" ;(),+".indexOf(charAt(end)) < 0) {
      end++;
    }
    return end;
  }

  private void matchKnown(String word, int start) {
    for (Crawler crawler : vocabulary.crawlersStartingLike(word)) {
      // A robot that has already named itself only borrows the known name.
      boolean wins =
          known == null
              ? !callsItselfRobot
              : crawler.uaContains().length() >= known.uaContains().length();
      if (wins && matches(crawler, start)) {
        robotSign = true;
        known = inMention ? known : crawler;
      }
    }
  }

  private boolean matches(Crawler crawler, int start) {
    String wanted = crawler.uaContains();
    for (int at = 0; at < wanted.length(); at++) {
      char have = charAt(start + at);
      char want = wanted.charAt(at);
      // IIS writes each space as a plus sign.
      if (Character.toLowerCase(have) != Character.toLowerCase(want)
          && !(want == ' ' && have == '+')) {
        return false;
      }
    }
    if (words > 0 && crawler.traits().contains(Trait.STARTS_HEADER)) {
      return false;
    }
    int end = start + wanted.length();
    if (wanted.endsWith("/")) {
      // A version must follow: MSNBot/Nutch is someone's Nutch.
      return !isLetter(charAt(end)) || isDigit(charAt(end + 1));
    }
    return !isLetter(charAt(end - 1)) || !isLetter(charAt(end));
  }

  private void weigh(String word, int start, int end) {
    Meaning meaning = vocabulary.meaning(word);
    boolean version = charAt(start - 1) == '/' && isDigit(charAt(start));
    if (word.equals("mozilla")) {
      mozilla = true;
      mozilla5 |= charAt(end + 1) == '5';
    }
    safari |= word.equals("safari");
    person |= word.startsWith("com.");
    afterAndroid |= mozilla && !engine && word.equals("android");
    if (meaning == null) {
      if (!version && !inMention) {
        weighUnknown(word, start, end);
      }
      return;
    }
    switch (meaning) {
      case ROBOT, JOB -> {
        if (meaning == Meaning.ROBOT || !inDevice) {
          weighSign(meaning, word, start, end);
        }
        return;
      }
      case MENTION -> inMention = true;
      case ENGINE -> {
        engine = true;
        inMention = false;
      }
      case DESKTOP -> desktop = true;
      case PERSON -> person = true;
      case APP -> {
        person = true;
        app = true;
      }
      case GADGET -> {
        person = true;
        weighUnknown(word, start, end);
        return;
      }
      case PLAIN, DEVICE -> {}
    }
    phraseStart = -1;
  }

  private void weighSign(Meaning meaning, String word, int start, int end) {
    robotSign |= meaning == Meaning.ROBOT;
    job = true;
    if (inMention) {
      return;
    }
    boolean generic = vocabulary.isGeneric(word);
    boolean versioned = charAt(end) == '/';
    // "Example Bot" is one name, but "ExampleBot" needs no word before it.
    phraseStart = generic && phraseStart >= 0 ? phraseStart : start;
    if (meaning == Meaning.ROBOT && !generic && (versioned || previous.equals("compatible"))) {
      callsItselfRobot |= versioned;
      offer(Lead.ROBOT, start, end);
    } else if (generic && phraseStart == tokenStart && lead != Lead.NONE) {
      tokenEnd = end;
      offer(Lead.JOB, phraseStart, end);
    } else {
      boolean namesNobody = generic && phraseStart == start && !versioned;
      offer(leadByPlace(namesNobody ? Lead.STRAY_WORD : Lead.JOB), phraseStart, end);
    }
  }

  private void weighUnknown(String word, int start, int end) {
    phraseStart = phraseStart < 0 ? start : phraseStart;
    compatibleStranger |= previous.equals("compatible") && charAt(start - 1) != '(';
    domain |= !inDevice && isDomain(word);
    boolean versioned = charAt(end) == '/';
    Lead place = leadByPlace(Lead.NONE);
    if (place != Lead.NONE) {
      offer(place, start, end);
    } else if (versioned && phraseStart == tokenStart && lead.compareTo(Lead.JOB) > 0) {
      tokenEnd = end;
    } else if (!inDevice && word.length() > 3 && !isLocale(word) && charAt(start - 1) != '/') {
      offer(versioned ? Lead.PRODUCT : Lead.STRAY_WORD, start, end);
    }
  }

  private Lead leadByPlace(Lead elsewhere) {
    if (words == 0) {
      return Lead.FIRST_WORD;
    }
    return previous.equals("compatible") ? Lead.COMPATIBLE : elsewhere;
  }

  private static boolean isDomain(String word) {
    return word.endsWith(".com")
        || word.endsWith(".org")
        || word.endsWith(".net")
        || word.endsWith(".io");
  }

  private static boolean isLocale(String word) {
    return word.length() == 5 && !isLetter(word.charAt(2));
  }

  private void offer(Lead offered, int start, int end) {
    if (offered.compareTo(lead) > 0) {
      lead = offered;
      tokenStart = start;
      tokenEnd = end;
    }
  }
}
