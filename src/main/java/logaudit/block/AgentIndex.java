package logaudit.block;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds which of several lists of patterns match a header. Headers recur, so it remembers. */
final class AgentIndex implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_REMEMBERED = 4096;

  private final List<Pattern> lists;
  private final Map<String, int[]> remembered = new HashMap<>();

  AgentIndex(List<List<Wildcard>> lists) {
    this.lists = lists.stream().map(Wildcard::compile).toList();
  }

  /** The positions of the lists that match. */
  int[] matching(String header) {
    if (remembered.size() == MAX_REMEMBERED) {
      remembered.clear();
    }
    return remembered.computeIfAbsent(
        header,
        text ->
            IntStream.range(0, lists.size())
                .filter(at -> lists.get(at).matcher(text).lookingAt())
                .toArray());
  }
}
