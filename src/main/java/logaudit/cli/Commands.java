package logaudit.cli;

import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The commands. Building one takes picocli a good part of a run, so each is built when named. */
public final class Commands {
  /** The command that runs when none is named. */
  public static final String AUDIT = "audit";

  /** The others. */
  public static final List<String> NAMES =
      List.of(
          "top",
          "requests",
          "inspect",
          "explain",
          "lint",
          "whatif",
          "fix",
          "compare",
          "block",
          "crawlers",
          "nightly",
          "probe");

  private static final int MAX_SUMMARY_LENGTH = 86;

  static {
    // Else picocli loads classes that no option needs, and searches for Groovy's.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
  }

  private Commands() {}

  private static Class<?> type(String name) {
    return switch (name) {
      case AUDIT -> AuditCommand.class;
      case "top" -> TopCommand.class;
      case "requests" -> RequestsCommand.class;
      case "inspect" -> InspectCommand.class;
      case "explain" -> ExplainCommand.class;
      case "lint" -> LintCommand.class;
      case "whatif" -> WhatifCommand.class;
      case "fix" -> FixCommand.class;
      case "compare" -> CompareCommand.class;
      case "block" -> BlockCommand.class;
      case "crawlers" -> CrawlersCommand.class;
      case "nightly" -> NightlyCommand.class;
      case "probe" -> ProbeCommand.class;
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** The command's model, with the options that all commands have. */
  public static CommandLine create(String name) {
    CommandLine command = new CommandLine(type(name));
    CommandSpec spec = command.getCommandSpec();
    if (!name.equals(AUDIT)) {
      spec.parent(CommandSpec.create().name("logaudit"));
    }
    spec.usageMessage().footerHeading("%nExamples:%n");
    spec.addOption(
        OptionSpec.builder("--config")
            .paramLabel("FILE")
            .type(String.class)
            .description("Read options from FILE (default: ~/.config/" + ConfigFile.NAME + ").")
            .build());
    spec.addOption(
        flag("Show each pass over the log, and the stack trace of an error.", "--debug"));
    spec.addOption(flag("Show this help.", "-h", "--help"));
    spec.addOption(flag("Show the version.", "-V", "--version"));
    return command.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }

  private static OptionSpec flag(String description, String... names) {
    return OptionSpec.builder(names).description(description).build();
  }

  /** The start of the command's description, short enough for one line of a list. */
  public static String summary(String name) {
    String first = Objects.requireNonNull(type(name).getAnnotation(Command.class)).description()[0];
    return first.length() <= MAX_SUMMARY_LENGTH ? first : first.replaceFirst("[.:] .*", ".");
  }
}
