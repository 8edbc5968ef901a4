package logaudit.cli;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import logaudit.base.UserError;
import logaudit.base.csv.CsvTable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Options from a file. They become words of the command line, so picocli treats them alike. */
final class ConfigFile {
  static final String NAME = "logaudit/logaudit.conf";

  private static final String LOG = "log";
  private static final int LARGEST = 1 << 20;
  private static final Set<String> COMMAND_LINE_ONLY = Set.of("config", "debug", "help", "version");

  private final List<ConfigLine> lines;
  private final Map<String, CommandSpec> commands = new HashMap<>();

  private ConfigFile(List<ConfigLine> lines) {
    this.lines = lines;
  }

  /** The file that --config names, else the user's own if there is one. */
  static ConfigFile find(Invocation call, Map<String, String> environment) {
    Optional<String> name = call.configFile().or(() -> usersOwn(environment));
    return new ConfigFile(name.isEmpty() ? List.of() : read(Path.of(name.get())));
  }

  private static Optional<String> usersOwn(Map<String, String> environment) {
    String folder = environment.getOrDefault("XDG_CONFIG_HOME", "");
    String home = environment.getOrDefault("HOME", "");
    if (!folder.startsWith("/") && home.isEmpty()) {
      return Optional.empty();
    }
    File file = new File(folder.startsWith("/") ? folder : home + "/.config", NAME);
    return file.exists() ? Optional.of(file.getPath()) : Optional.empty();
  }

  private static List<ConfigLine> read(Path file) {
    try {
      if (Files.size(file) > LARGEST) {
        throw new UserError(file + " is over 1 MB, so it is no config file. Check --config.");
      }
      try (BufferedReader text = CsvTable.text(Files.newInputStream(file))) {
        return ConfigLine.parse(file, text.lines().toList());
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    } catch (IOException e) {
      throw UserError.cannot("read", file, e);
    }
  }

  /** What the file adds to this command line. The command's section wins over the lines above. */
  List<String> wordsFor(Invocation call) {
    if (lines.isEmpty()) {
      return List.of();
    }
    lines.forEach(line -> requireKnown(line, call.command()));
    ParseResult typed = lenientParse(call.command(), call.words());
    CommandSpec command = typed.commandSpec();
    List<ConfigLine> own = lines.stream().filter(line -> line.isIn(call.command())).toList();
    List<String> words = new ArrayList<>();
    Map<String, ConfigLine> seen = new HashMap<>();
    for (ConfigLine line : lines) {
      boolean applies =
          line.isIn(call.command())
              || (line.isIn("") && own.stream().noneMatch(other -> other.key().equals(line.key())));
      ArgSpec arg = applies ? argFor(line.key(), command).orElse(null) : null;
      if (arg == null || isTyped(arg, line.key(), typed)) {
        continue;
      }
      ConfigLine earlier = seen.put(line.key(), line);
      if (earlier != null && !arg.isMultiValue()) {
        throw line.error(line.key() + " is also on line " + earlier.number() + ". Keep one.");
      }
      words.add(word(line, arg, call.command()));
    }
    return words;
  }

  private static boolean isTyped(ArgSpec arg, String key, ParseResult typed) {
    // The extension of a typed -o picks the format, and so wins too.
    return typed.matchedArgs().contains(arg)
        || (key.equals("format") && typed.hasMatchedOption("--output"));
  }

  private static String word(ConfigLine line, ArgSpec arg, String command) {
    String value = arg.typeInfo().isBoolean() ? "" + line.isOn() : line.text();
    if (!arg.isOption()) {
      return value;
    }
    String word = "--" + line.key() + "=" + value;
    if (arg.auxiliaryTypes()[0] != String.class && !arg.typeInfo().isBoolean()) {
      for (Exception failure : lenientParse(command, List.of(word)).errors()) {
        if (failure instanceof ParameterException bad && bad.getValue() != null) {
          throw line.error(UsageErrors.message(bad));
        }
      }
    }
    return word;
  }

  private static ParseResult lenientParse(String name, List<String> words) {
    CommandLine command = Commands.create(name);
    command.getCommandSpec().parser().collectErrors(true);
    return command.parseArgs(words.toArray(String[]::new));
  }

  /** A line above the sections may be for any command; the running one is the likeliest. */
  private void requireKnown(ConfigLine line, String running) {
    List<String> candidates =
        line.isIn("")
            ? Stream.concat(Stream.of(running, Commands.AUDIT), Commands.NAMES.stream()).toList()
            : List.of(line.section());
    if (candidates.stream().anyMatch(name -> argFor(line.key(), model(name)).isPresent())) {
      return;
    }
    if (COMMAND_LINE_ONLY.contains(line.key())) {
      throw line.error("--" + line.key() + " works on the command line only. Delete the line.");
    }
    List<String> keys = new ArrayList<>(List.of(LOG));
    candidates.forEach(
        name ->
            model(name).options().forEach(option -> keys.add(option.longestName().substring(2))));
    keys.remove(line.key());
    throw line.error(
        (line.isIn("") ? "there is" : line.section() + " has")
            + " no option '"
            + line.key()
            + "'. "
            + UsageErrors.suggestion(line.key(), keys).orElse("Use the names that --help lists."));
  }

  private CommandSpec model(String name) {
    return commands.computeIfAbsent(name, key -> Commands.create(key).getCommandSpec());
  }

  private static Optional<ArgSpec> argFor(String key, CommandSpec command) {
    return command.args().stream()
        .filter(
            arg ->
                arg instanceof OptionSpec option
                    ? option.longestName().equals("--" + key) && !COMMAND_LINE_ONLY.contains(key)
                    : key.equals(LOG) && arg.paramLabel().toLowerCase(Locale.ROOT).equals(LOG))
        .findFirst();
  }
}
