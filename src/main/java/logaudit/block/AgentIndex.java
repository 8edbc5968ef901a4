package logaudit.block;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the rules whose agents match a header. A log can invent thousands of names, so each pattern
 * is filed under one of its words and tried only on headers that hold that word.
 */
final class AgentIndex implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_REMEMBERED = 4096;
  private static final Pattern WORD = Pattern.compile("[a-z0-9]+");

  /** The word of the patterns that have none. Every header holds it. */
  private static final String ANY = "";

  private record Filed(Wildcard pattern, int rule) implements Serializable {}

  private final Map<String, List<Filed>> byWord = new HashMap<>();
  private final Map<String, int[]> remembered = new HashMap<>();

  AgentIndex(List<ServerRule> rules) {
    for (int rule = 0; rule < rules.size(); rule++) {
      for (Wildcard pattern : rules.get(rule).callers().agents()) {
        String rarest =
            wholeWords(pattern).stream()
                .min(Comparator.comparingInt(word -> filedUnder(word).size()))
                .orElse(ANY);
        byWord.computeIfAbsent(rarest, unused -> new ArrayList<>()).add(new Filed(pattern, rule));
      }
    }
  }

  /** A word that touches a gap of the pattern may be only a part of the header's word. */
  private static List<String> wholeWords(Wildcard pattern) {
    String text = String.join("\n", pattern.pieces()).toLowerCase(Locale.ROOT);
    return WORD.matcher(text)
        .results()
        .filter(word -> !text.startsWith("\n", word.start() - 1))
        .filter(word -> !text.startsWith("\n", word.end()))
        .map(MatchResult::group)
        .toList();
  }

  /** The rules' positions, in order. */
  int[] matching(String header) {
    if (remembered.size() == MAX_REMEMBERED) {
      remembered.clear();
    }
    return remembered.computeIfAbsent(header, this::search);
  }

  private int[] search(String header) {
    Stream<String> words =
        WORD.matcher(header.toLowerCase(Locale.ROOT)).results().map(MatchResult::group);
    return Stream.concat(Stream.of(ANY), words)
        .distinct()
        .flatMap(word -> filedUnder(word).stream())
        .filter(filed -> filed.pattern.matches(header))
        .mapToInt(Filed::rule)
        .distinct()
        .sorted()
        .toArray();
  }

  private List<Filed> filedUnder(String word) {
    return byWord.getOrDefault(word, List.of());
  }
}
