package logaudit.crawler;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.RuleFiles;
import logaudit.crawler.Claim.Nature;
import org.jspecify.annotations.Nullable;

/** What a bot outside the table calls itself: rules/agent-natures.csv. */
final class AgentNatures implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String FILE = "agent-natures.csv";
  private static final String COLUMN = "words";

  private record Sign(String text, boolean endsWord, Nature nature) implements Serializable {
    boolean isIn(String header) {
      for (int at = header.indexOf(text); at >= 0; at = header.indexOf(text, at + 1)) {
        int end = at + text.length();
        if (!endsWord || end == header.length() || !Character.isLetter(header.charAt(end))) {
          return true;
        }
      }
      return false;
    }
  }

  private final List<Sign> signs = new ArrayList<>();

  AgentNatures(@Nullable Path rulesDir) {
    // The first sign that fits decides, so the user's come first.
    add(RuleFiles.users(FILE, rulesDir, COLUMN));
    add(RuleFiles.builtIn(FILE, COLUMN));
  }

  private void add(List<CsvRow> rows) {
    for (CsvRow row : rows) {
      Nature nature = row.choice("nature", row.get("nature"), Nature.values());
      for (String word : row.words(COLUMN)) {
        String text = plain(word.replace("$", ""));
        if (text.length() < 3) {
          throw row.badValue(COLUMN, word, "three letters or more");
        }
        signs.add(new Sign(text, word.endsWith("$"), nature));
      }
    }
  }

  /** A header that says nothing is a tool's, which is never accused. */
  Nature of(String userAgent) {
    String header =
        plain(userAgent.substring(0, Math.min(userAgent.length(), UserAgentScanner.LONGEST)));
    for (Sign sign : signs) {
      if (sign.isIn(header)) {
        return sign.nature();
      }
    }
    return Nature.TOOL;
  }

  /** The file writes a space as "_", and IIS writes it as "+". */
  private static String plain(String text) {
    return text.toLowerCase(Locale.ROOT).replace(' ', '_').replace('+', '_');
  }
}
