package logaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logaudit.base.Printable;
import logaudit.base.UserError;
import logaudit.base.Version;
import org.sqlite.NativeLibraryNotFoundException;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;

/** The entry point: runs the command, and turns any failure into one line and exit status 2. */
public final class Main {
  private static final int FAILED = 2;

  private Main() {}

  public static void main(String[] args) {
    System.setProperty("chronicle.analytics.disable", "true");

    PrintWriter out = new StandardOutput();
    System.exit(run(System.getenv(), out, new PrintWriter(System.err, true, UTF_8), args));
  }

  /** Runs one command line, with no config file but one that it names, and returns its status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return run(Map.of(), out, err, args);
  }

  static int run(
      Map<String, String> environment, PrintWriter out, PrintWriter err, String... args) {
    boolean debug = List.of(args).contains("--debug");
    try {
      requireDecoded(args);
      int status = execute(Invocation.of(List.of(args)), environment, out, err);
      out.flush();
      return status;
    } catch (RuntimeException | Error thrown) {
      Throwable failure = thrown instanceof ExecutionException ? thrown.getCause() : thrown;
      return fail(failure == null ? thrown : failure, debug, err, Main::internalError);
    }
  }

  private static int execute(
      Invocation call, Map<String, String> environment, PrintWriter out, PrintWriter err) {
    if (call.has("-h", "--help")) {
      out.print(HelpText.of(call.command(), environment));
      return 0;
    }
    if (call.has("-V", "--version")) {
      out.println("logaudit " + Version.text());
      return 0;
    }
    HeadStart.begin();
    ConfigFile config = ConfigFile.find(call, environment);
    List<String> words = new ArrayList<>(config.wordsFor(call));
    words.addAll(call.words());
    CommandLine command = Commands.create(call.command()).setOut(out).setErr(err);
    return new CommandLine.RunLast().execute(command.parseArgs(words.toArray(String[]::new)));
  }

  /** Java decodes arguments by the locale, and what it cannot decode is lost before main starts. */
  private static void requireDecoded(String[] args) {
    for (String arg : args) {
      if (arg.indexOf('\uFFFD') >= 0 && !isUtf8Locale()) {
        throw new InvalidPathException(arg, "not in the locale's character set");
      }
    }
  }

  private static boolean isUtf8Locale() {
    return "UTF-8".equals(System.getProperty("sun.jnu.encoding"));
  }

  /** {@code unexpected} words a failure that is not the user's. */
  static int fail(
      Throwable failure, boolean debug, PrintWriter err, Function<Throwable, String> unexpected) {

    if (debug) {
      failure.printStackTrace(err);
    }
    tell(err, message(failure, unexpected));
    err.flush();
    return FAILED;
  }

  /** One line for the user, beside the command's result. */
  static void tell(PrintWriter err, String text) {
    err.println("logaudit: " + Printable.of(text));
  }

  private static String message(Throwable failure, Function<Throwable, String> unexpected) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UserError) {
        return String.valueOf(cause.getMessage());
      }
      if (cause instanceof OutOfMemoryError) {
        return "out of memory. Allow more with LOGAUDIT_JAVA_OPTS=-Xmx1g, or use fewer --threads.";
      }
      if (cause instanceof InternalError
          && String.valueOf(cause.getMessage()).contains("unsafe memory access")) {
        return "a log was emptied, or its disk failed, while it was being read. Run this again.";
      }
      if (cause instanceof UnsatisfiedLinkError
          || cause instanceof NativeLibraryNotFoundException) {
        return "nightly and .zst files need Linux, macOS or Windows on x86-64 or ARM64, and a temporary folder in which programs may run ("
            + cause.getMessage()
            + ").";
      }
      if (cause instanceof InvalidPathException path && !isUtf8Locale()) {
        return "'"
            + path.getInput()
            + "' is not ASCII, and the locale is missing or is not UTF-8. Set LC_ALL=C.UTF-8.";
      }
    }
    return failure instanceof ParameterException usage
        ? UsageErrors.message(usage)
        : unexpected.apply(failure);
  }

  private static String internalError(Throwable failure) {
    return "internal error: " + failure + ". Please report it, with the output of --debug.";
  }
}
