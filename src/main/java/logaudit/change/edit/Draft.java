package logaudit.change.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import logaudit.robots.Group;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsLine;

/** Edits a robots.txt line by line. Its text has one char for each byte, so the rest survives. */
final class Draft {
  private final RobotsFile file;
  private final String text;
  private final String lineBreak;
  private final Map<Integer, List<String>> replacements = new HashMap<>();
  private final List<String> appended = new ArrayList<>();

  Draft(RobotsFile file) {
    this.file = file;
    text = new String(file.bytes(), ISO_8859_1);
    String first = file.lines().isEmpty() ? "" : breakAfter(file.lines().get(0));
    lineBreak = first.isEmpty() ? "\n" : first;
  }

  /** The line's bytes, without its line break. */
  String raw(RobotsLine line) {
    return text.substring(line.start(), line.end());
  }

  /** With no lines, it removes this one. */
  void replace(RobotsLine line, String... lines) {
    replacements.put(line.number(), List.of(lines));
  }

  void append(String line) {
    appended.add(line);
  }

  void commentOut(RobotsLine line) {
    replace(line, "# " + raw(line));
  }

  /** Starts a group at the file's end. Its rules must follow. */
  void appendGroup(String comment, Collection<String> tokens, Consumer<String> edits) {
    List<RobotsLine> lines = file.lines();
    if (appended.isEmpty()) {
      closeLastGroup(edits);
    }
    if (!appended.isEmpty()
        || (!lines.isEmpty() && !lines.get(lines.size() - 1).text().isBlank())) {
      append("");
    }
    append(utf8("# " + comment));
    tokens.forEach(token -> append(utf8("User-agent: " + token)));
  }

  /** User-agent lines that follow a group with no rules would join it, and lend it theirs. */
  private void closeLastGroup(Consumer<String> edits) {
    List<Group> groups = file.groups().all();
    if (groups.isEmpty() || hasPlainRule(groups.get(groups.size() - 1).body())) {
      return;
    }
    List<RobotsLine> agents = groups.get(groups.size() - 1).agents();
    RobotsLine agent = agents.get(agents.size() - 1);
    replace(agent, raw(agent), "Disallow:");
    edits.accept(
        "Ended the group for "
            + agent.value()
            + " with an empty Disallow, which forbids nothing. It had no rules, and would have joined the new group.");
  }

  static boolean hasPlainRule(List<RobotsLine> lines) {
    return lines.stream().anyMatch(line -> line.isRule() && !line.misspelt());
  }

  private static String utf8(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  RobotsFile finish() {
    List<RobotsLine> lines = file.lines();
    StringBuilder out =
        new StringBuilder(lines.isEmpty() ? text : text.substring(0, lines.get(0).start()));
    for (RobotsLine line : lines) {
      List<String> now = replacements.getOrDefault(line.number(), List.of(raw(line)));
      if (!now.isEmpty()) {
        String ending = breakAfter(line);
        out.append(String.join(lineBreak, now));
        out.append(ending.isEmpty() && !appended.isEmpty() ? lineBreak : ending);
      }
    }
    appended.forEach(line -> out.append(line).append(lineBreak));
    return RobotsFile.parse(out.toString().getBytes(ISO_8859_1));
  }

  private String breakAfter(RobotsLine line) {
    boolean last = line.number() == file.lines().size();
    return text.substring(
        line.end(), last ? text.length() : file.lines().get(line.number()).start());
  }
}
