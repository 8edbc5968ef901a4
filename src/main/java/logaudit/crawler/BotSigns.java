package logaudit.crawler;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import logaudit.crawler.AgentWords.Meaning;
import logaudit.crawler.UserAgent.Place;
import logaudit.crawler.UserAgent.Word;

/** Tells a bot's header from a person's. */
final class BotSigns {
  /** What scanners send in the hope that a server runs it: shell, Java, PHP and HTML. */
  private static final List<String> CODE = List.of("() {", "${", "$(", "<?", "<script", "{{");

  private static final List<String> DOMAINS = List.of(".com", ".org", ".net", ".io");

  private enum Sign {
    /** A word such as "bot". */
    ROBOT,
    /** A word such as "monitor", or a bare domain. */
    JOB,
    /** An unknown name after "compatible". */
    STRANGER,
    /** "Mozilla/5.0", with which today's browsers start. */
    MODERN,
    /** A browser's engine. */
    ENGINE,
    /** "Safari", which a browser on a phone says and an app's own request does not. */
    SAFARI,
    /** A system that people sit at. */
    DESKTOP,
    /** A device, a system or a browser that a person holds. */
    PERSONAL,
    /** A person's app. */
    APP
  }

  private final UserAgent header;
  private final Set<Sign> signs = EnumSet.noneOf(Sign.class);

  private BotSigns(UserAgent header) {
    this.header = header;
    for (Word word : header.words()) {
      weigh(word);
    }
  }

  static boolean isBot(UserAgent header) {
    return header.hasContact() || holdsCode(header) || new BotSigns(header).showBot();
  }

  static boolean holdsCode(UserAgent header) {
    String text = header.text();
    for (int at = 0; at < text.length(); at++) {
      // Each has one of these, and hardly any other header does.
      char next = header.charAt(at);
      if (next == '{' || next == '$' || next == '<') {
        return CODE.stream().anyMatch(text::contains);
      }
    }
    return false;
  }

  private boolean showBot() {
    // Scripts often send the start of a modern browser's header and stop before the engine.
    boolean personsShape =
        has(Sign.PERSONAL) || has(Sign.ENGINE) || (has(Sign.DESKTOP) && !has(Sign.MODERN));
    // Before Mozilla/5.0, every small browser called itself "compatible".
    boolean stranger = has(Sign.STRANGER) && has(Sign.MODERN);
    // Apps have names such as CamScanner or Bol.com. A bot that acts a phone copies its browser.
    boolean app = has(Sign.APP) || (has(Sign.PERSONAL) && !has(Sign.SAFARI));
    // No browser or device calls itself just "Chrome" or "iPad".
    boolean oneWord =
        header.text().indexOf('/') < 0 && header.text().chars().allMatch(Character::isLetter);
    return has(Sign.ROBOT) || oneWord || !personsShape || ((stranger || has(Sign.JOB)) && !app);
  }

  private boolean has(Sign sign) {
    return signs.contains(sign);
  }

  private void note(Sign sign, boolean seen) {
    if (seen) {
      signs.add(sign);
    }
  }

  private void weigh(Word word) {
    note(Sign.MODERN, word.text().equals("mozilla") && header.charAt(word.end() + 1) == '5');
    note(Sign.SAFARI, word.text().equals("safari"));
    note(Sign.PERSONAL, word.text().startsWith("com."));
    Meaning meaning = word.meaning();
    if (meaning == null) {
      note(Sign.STRANGER, word.place() == Place.COMPATIBLE);
      note(Sign.JOB, isOwnWord(word) && isDomain(word.text()));
      return;
    }
    switch (meaning) {
      case ROBOT -> note(Sign.ROBOT, word.place() != Place.MODEL || word.versioned());
      case JOB, LIBRARY -> note(Sign.JOB, word.place() != Place.MODEL);
      case ENGINE -> signs.add(Sign.ENGINE);
      case DESKTOP -> signs.add(Sign.DESKTOP);
      case PERSON, GADGET, DEVICE -> signs.add(Sign.PERSONAL);
      case APP -> signs.addAll(List.of(Sign.PERSONAL, Sign.APP));
      case PLAIN, MENTION -> {}
    }
  }

  private static boolean isOwnWord(Word word) {
    return word.place() == Place.FIRST || word.place() == Place.ELSEWHERE;
  }

  private static boolean isDomain(String word) {
    for (String ending : DOMAINS) {
      if (word.endsWith(ending)) {
        return true;
      }
    }
    return false;
  }
}
