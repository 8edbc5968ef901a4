package logaudit.crawler;

import java.util.ArrayList;
import java.util.List;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.RuleFiles;
import org.jspecify.annotations.Nullable;

/**
 * An operator's robots that share the start of their names and a group of robots.txt:
 * rules/crawler-families.csv. It gives a chain to those that the table lacks.
 *
 * @param token the group that a member tries after its own
 */
record Family(String prefix, String token) {
  private static final List<Family> ALL = read();

  private static List<Family> read() {
    List<Family> families = new ArrayList<>();
    for (CsvRow row : RuleFiles.builtIn("crawler-families.csv", "prefix")) {
      families.add(new Family(row.get("prefix"), row.get("token")));
    }
    return families;
  }

  static @Nullable Family of(String name) {
    for (Family family : ALL) {
      int length = family.prefix.length();
      if (name.length() > length && name.regionMatches(true, 0, family.prefix, 0, length)) {
        return family;
      }
    }
    return null;
  }
}
