package logaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import logaudit.base.UserError;
import logaudit.report.Printable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** The entry point: picks the command, and turns failures into one line and exit status 2. */
public final class Main {
  private static final List<String> COMMANDS =
      List.of(
          "requests",
          "explain",
          "lint",
          "whatif",
          "fix",
          "compare",
          "block",
          "crawlers",
          "nightly",
          "probe");

  private Main() {}

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    System.exit(run(out, new PrintWriter(System.err, true, UTF_8), args));
  }

  /** Runs one command line and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    boolean sub = args.length > 0 && COMMANDS.contains(args[0]);
    CommandLine root =
        new CommandLine(
            sub ? CommandLine.Model.CommandSpec.create().name("logaudit") : new AuditCommand());
    if (sub) {
      String name = args[0].substring(0, 1).toUpperCase(Locale.ROOT) + args[0].substring(1);
      try {
        root.addSubcommand(Class.forName("logaudit.cli." + name + "Command"));
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
    addCommonOptions(root);
    root.setOut(out).setErr(err).setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    root.setExecutionExceptionHandler(
        (failure, command, parsed) -> {
          if (!(failure instanceof UserError)) {
            failure.printStackTrace(err);
          }
          err.println("logaudit: " + Printable.of(String.valueOf(failure.getMessage())));
          return 2;
        });
    int status = root.execute(args);
    out.flush();
    return status;
  }

  private static void addCommonOptions(CommandLine command) {
    command.getCommandSpec().addOption(OptionSpec.builder("-h", "--help").usageHelp(true).build());
    command.getSubcommands().values().forEach(Main::addCommonOptions);
  }
}
