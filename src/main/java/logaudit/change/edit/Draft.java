package logaudit.change.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
