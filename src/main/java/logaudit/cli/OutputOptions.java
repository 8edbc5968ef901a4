package logaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.report.kit.MaskingWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where a command's result goes, and in which format. */
final class OutputOptions {
  enum Format {
    TEXT,
    JSON,
    CSV,
    HTML
  }

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default) or json; csv and html where the command has them.")
  private @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to FILE. Its extension picks the format.")
  private @Nullable Path file;

  @Option(
      names = "--mask-addresses",
      description = "Hide the last part of every client address. The counts stay the same.")
  private boolean maskAddresses;

  boolean masksAddresses() {
    return maskAddresses;
  }

  /** The chosen format, which must be one that the command has. Call it before the work starts. */
  Format format(Format... supported) {
    new OverwriteGuard(command).refuseOptionFiles();
    Format chosen = format != null ? format : formatOfFile();
    if (!List.of(supported).contains(chosen)) {
      String choices = String.join(", ", Arrays.stream(supported).map(Words::label).toList());
      throw new UserError(
          command.name()
              + " has no "
              + Words.label(chosen)
              + " output. Use one of: "
              + choices
              + ".");
    }
    return chosen;
  }

  /** Refuses to write over any of these inputs. Names that are no file are passed over. */
  void protect(Collection<String> inputs) {
    new OverwriteGuard(command).refuse(inputs);
  }

  /** Nobody reads standard output any more. */
  boolean isAbandoned() {
    return file == null
        && command.commandLine().getOut() instanceof StandardOutput out
        && out.isAbandoned();
  }

  void write(Consumer<PrintWriter> result) {
    writeUnmasked(
        out -> {
          PrintWriter shown = maskAddresses ? new PrintWriter(new MaskingWriter(out)) : out;
          result.accept(shown);
          shown.flush();
        });
  }

  /** For a result that masking would break, and that has masked what it can itself. */
  void writeUnmasked(Consumer<PrintWriter> result) {
    if (file == null) {
      finish(result, command.commandLine().getOut(), "the output");
      return;
    }
    try (PrintWriter out = new PrintWriter(Files.newOutputStream(file), false, UTF_8)) {
      finish(result, out, file.toString());
    } catch (IOException e) {
      throw UserError.cannot("write", file, e);
    }
  }

  private void finish(Consumer<PrintWriter> result, PrintWriter out, String name) {
    result.accept(out);
    if (out.checkError()) {
      throw new UserError("cannot write " + name + ": the disk is full or the pipe was closed.");
    }
  }

  private Format formatOfFile() {
    String name = String.valueOf(file).toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "json", "ndjson", "jsonl" -> Format.JSON;
      case "csv" -> Format.CSV;
      case "html", "htm" -> Format.HTML;
      default -> Format.TEXT;
    };
  }
}
