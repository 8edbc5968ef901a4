package logaudit.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.base.UserError;

/**
 * One setting of a config file. Java's properties and the INI libraries keep no line numbers.
 *
 * @param section the command that it is for; empty for every command that has the option
 */
record ConfigLine(Path file, int number, String section, String key, String value) {
  private static final Pattern SECTION = Pattern.compile("\\[\\h*([\\w-]+)\\h*]\\h*(?:#.*)?");
  private static final Pattern SETTING =
      Pattern.compile("(?:--)?([A-Za-z][\\w-]*+)(?:\\h*+[=:]|(?=\\h)|$)(.*)");
  private static final Pattern QUOTED = Pattern.compile("([\"'])(.*?)\\1(?:\\h+#.*)?");

  static List<ConfigLine> parse(Path file, List<String> texts) {
    List<ConfigLine> lines = new ArrayList<>();
    String section = "";
    for (int at = 0; at < texts.size(); at++) {
      String text = texts.get(at).replace('\u00a0', ' ').strip();
      if (text.isEmpty() || text.startsWith("#") || text.startsWith(";")) {
        continue;
      }
      ConfigLine place = new ConfigLine(file, at + 1, section, "", "");
      Matcher heading = SECTION.matcher(text);
      Matcher setting = SETTING.matcher(text);
      if (text.indexOf('\uFFFD') >= 0) {
        throw place.error("the line is not UTF-8. Save the file as UTF-8.");
      } else if (heading.matches()) {
        section = place.command(heading.group(1).toLowerCase(Locale.ROOT));
      } else if (setting.matches()) {
        String key = setting.group(1).toLowerCase(Locale.ROOT).replace('_', '-');
        lines.add(new ConfigLine(file, at + 1, section, key, bare(setting.group(2))));
      } else {
        throw place.error("this is no setting. Write it as: zone = Europe/Berlin");
      }
    }
    return lines;
  }

  /** Without its comment and its quotes. A log format's own quotes stay. */
  private static String bare(String value) {
    Matcher quoted = QUOTED.matcher(value.strip());
    return quoted.matches() && !quoted.group(2).contains(quoted.group(1))
        ? quoted.group(2)
        : value.replaceFirst("\\h#.*", "").strip();
  }

  private String command(String name) {
    if (!Invocation.isCommand(name)) {
      throw error(
          "there is no command '"
              + name
              + "'. "
              + UsageErrors.suggestion(name, Commands.NAMES).orElse("Write [audit] or [nightly]."));
    }
    return name;
  }

  boolean isIn(String command) {
    return section.equals(command);
  }

  String text() {
    if (value.isEmpty()) {
      throw error(key + " has no value. Give it one, or delete the line.");
    }
    return value;
  }

  boolean isOn() {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "", "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw error(key + " cannot be '" + value + "'. Write true or false.");
    };
  }

  UserError error(String message) {
    return new UserError(file + " line " + number + ": " + message);
  }
}
