package logaudit.cli;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import logaudit.base.UserError;

/** A command line, split into the command and the words for it, before picocli sees it. */
record Invocation(String command, List<String> words) {
  private static final String CONFIG = "--config";
  private static final List<String> HELP = List.of("--help");

  static Invocation of(List<String> args) {
    if (args.isEmpty()) {
      return new Invocation(Commands.AUDIT, HELP);
    }
    int at = commandPosition(args);
    String first = at < args.size() ? args.get(at) : "";
    if (first.equals("help")) {
      return new Invocation(topic(args.subList(at + 1, args.size())), HELP);
    }
    if (!isCommand(first)) {
      refuseMisspelt(first);
      return new Invocation(Commands.AUDIT, args);
    }
    List<String> words = new ArrayList<>(args);
    words.remove(at);
    return new Invocation(first, words);
  }

  static boolean isCommand(String word) {
    return word.equals(Commands.AUDIT) || Commands.NAMES.contains(word);
  }

  /** The options that all commands have may come before the command. */
  private static int commandPosition(List<String> args) {
    int at = 0;
    while (at < args.size()) {
      String word = args.get(at);
      if (word.equals(CONFIG)) {
        at++;
      } else if (!word.startsWith(CONFIG + "=")
          && !List.of("--debug", "--help", "-h").contains(word)) {
        break;
      }
      at++;
    }
    return at;
  }

  private static String topic(List<String> words) {
    String topic = words.isEmpty() ? Commands.AUDIT : words.get(0);
    if (topic.startsWith("-") || topic.equals("help")) {
      return Commands.AUDIT;
    }
    if (!isCommand(topic)) {
      String remedy = UsageErrors.suggestion(topic, Commands.NAMES).orElse("See: logaudit --help");
      throw new UserError("there is no command '" + topic + "'. " + remedy);
    }
    return topic;
  }

  private static void refuseMisspelt(String word) {
    if (word.isEmpty() || word.startsWith("-") || new File(word).exists()) {
      return;
    }
    Optional<String> suggestion = UsageErrors.suggestion(word, Commands.NAMES);
    if (suggestion.isPresent()) {
      throw new UserError("'" + word + "' is neither a command nor a file. " + suggestion.get());
    }
  }

  boolean has(String... flags) {
    return !Collections.disjoint(options(), List.of(flags));
  }

  Optional<String> configFile() {
    List<String> options = options();
    for (int at = 0; at < options.size(); at++) {
      if (options.get(at).startsWith(CONFIG + "=")) {
        return Optional.of(options.get(at).substring(CONFIG.length() + 1));
      }
      if (options.get(at).equals(CONFIG) && at + 1 < options.size()) {
        return Optional.of(options.get(at + 1));
      }
    }
    return Optional.empty();
  }

  private List<String> options() {
    int end = words.indexOf("--");
    return end < 0 ? words : words.subList(0, end);
  }
}
