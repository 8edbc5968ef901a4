package logaudit.crawler;

import logaudit.crawler.AgentWords.Meaning;
import logaudit.crawler.Crawler.Trait;
import logaudit.crawler.UserAgent.Place;
import logaudit.crawler.UserAgent.Word;
import org.jspecify.annotations.Nullable;

/** Finds the table's crawler that a header claims to be. */
final class ListedName {
  private ListedName() {}

  /** The first name decides: a client that lists others' names after its own is itself. */
  static @Nullable Crawler claimed(UserAgent header, AgentWords vocabulary) {
    for (Word word : header.words()) {
      if (word.place() != Place.MENTION) {
        Crawler crawler = longestAt(word, header, vocabulary);
        if (crawler != null || isOwnName(word, vocabulary)) {
          return crawler;
        }
      }
    }
    return null;
  }

  /** Whether a crawler's name stands anywhere in it, which no person's header does. */
  static boolean appears(UserAgent header, AgentWords vocabulary) {
    for (Word word : header.words()) {
      if (longestAt(word, header, vocabulary) != null) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOwnName(Word word, AgentWords vocabulary) {
    Meaning meaning = word.meaning();
    boolean prominent = word.place() == Place.FIRST || word.place() == Place.COMPATIBLE;
    if (meaning == Meaning.ROBOT) {
      return (word.versioned() || prominent) && !vocabulary.isGeneric(word.text());
    }
    return word.versioned() && prominent && (meaning == null || meaning == Meaning.JOB);
  }

  static @Nullable Crawler longestAt(Word word, UserAgent header, AgentWords vocabulary) {
    Crawler longest = null;
    for (Crawler crawler : vocabulary.crawlersStartingLike(word.text())) {
      if ((longest == null || crawler.uaContains().length() >= longest.uaContains().length())
          && (word.place() == Place.FIRST || !crawler.traits().contains(Trait.STARTS_HEADER))
          && standsAt(word.start(), crawler.uaContains(), header)) {
        longest = crawler;
      }
    }
    return longest;
  }

  private static boolean standsAt(int start, String wanted, UserAgent header) {
    for (int at = 0; at < wanted.length(); at++) {
      char have = header.charAt(start + at);
      char want = wanted.charAt(at);
      // IIS writes each space as a plus sign.
      if (Character.toLowerCase(have) != Character.toLowerCase(want)
          && !(want == ' ' && have == '+')) {
        return false;
      }
    }
    int end = start + wanted.length();
    boolean letterFollows = UserAgent.isLetter(header.charAt(end));
    if (wanted.endsWith("/")) {
      // A version must follow: MSNBot/Nutch is someone's Nutch.
      return !letterFollows || UserAgent.isDigit(header.charAt(end + 1));
    }
    return !letterFollows || !UserAgent.isLetter(header.charAt(end - 1));
  }
}
