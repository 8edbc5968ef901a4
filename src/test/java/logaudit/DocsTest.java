package logaudit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import logaudit.base.FindingCode;
import logaudit.cli.Commands;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Runs the commands in the manual's console blocks that read sample-logs/, and compares what they
 * print (standard output, then standard error) with the page. A "..." line stands for any lines.
 * {@code -Ddocs.update=true} rewrites the output that differs. It also checks that the manual has
 * every option and finding, and no broken link.
 */
class DocsTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)(?<=^```console\n).*?(?=^```$)");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ (?:scripts/)?logaudit ((?:.*\\\\\n)*+.*)\n((?:(?!\\$ ).*\n)*+)");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^\\s\\\\]+)");
  private static final Pattern NEEDS_SHELL_OR_NETWORK =
      Pattern.compile("\\s[|<>]|/\\*\\.\\w+(\\s|$)|--verify|--robots https?:");
  private static final Pattern OPTION = Pattern.compile("--[a-z][a-z-]*");
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```$");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\(([^:#)]*)(?:#([^)]*))?\\)");
  private static final Set<String> WRITES = Set.of("-o", "--output", "--out", "--state");
  private static final String OMITTED = "...";

  @TempDir Path scratch;
  private final Map<String, String> written = new HashMap<>();

  private static List<Path> markdownIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(".md")).sorted().toList();
    }
  }

  static List<Path> allPages() throws IOException {
    return Stream.concat(markdownIn("").stream(), markdownIn("docs").stream()).toList();
  }

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : allPages()) {
      if (hasCommands(page)) {
        pages.add(page);
      }
    }
    return pages;
  }

  /** The pages under docs/. A mention in the changelog documents nothing. */
  private static String manual() throws IOException {
    StringBuilder manual = new StringBuilder();
    for (Path page : markdownIn("docs")) {
      manual.append(Files.readString(page));
    }
    return manual.toString();
  }

  private static boolean hasCommands(Path page) throws IOException {
    return BLOCK
        .matcher(Files.readString(page))
        .results()
        .flatMap(block -> COMMAND.matcher(block.group()).results())
        .anyMatch(command -> isRunnable(command.group(1)));
  }

  private static boolean isRunnable(String command) {
    return command.contains("sample-logs/") && !NEEDS_SHELL_OR_NETWORK.matcher(command).find();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void aPageShowsWhatItsCommandsPrint(Path page) throws IOException {
    String text = Files.readString(page);
    String current =
        BLOCK.matcher(text).replaceAll(block -> Matcher.quoteReplacement(rerun(block.group())));
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(page, current);
    }
    assertThat(Files.readString(page)).as("to rewrite it: -Ddocs.update=true").isEqualTo(current);
  }

  @Test
  void everyFindingCodeIsInTheManual() throws IOException {
    String manual = manual();
    assertThat(FindingCode.values())
        .filteredOn(code -> !manual.contains("`" + code + "`"))
        .isEmpty();
  }

  @Test
  void everyOptionOfEveryCommandIsInTheManual() throws IOException {
    List<String> options =
        Stream.concat(Stream.of(Commands.AUDIT), Commands.NAMES.stream())
            .flatMap(name -> Commands.create(name).getCommandSpec().options().stream())
            .map(OptionSpec::longestName)
            .toList();
    assertThat(options).isNotEmpty();
    assertThat(OPTION.matcher(manual()).results().map(MatchResult::group).distinct())
        .containsAll(options);
  }

  @ParameterizedTest
  @MethodSource("allPages")
  void everyRelativeLinkResolves(Path page) throws IOException {
    for (MatchResult link : RELATIVE_LINK.matcher(prose(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as("%s in %s", link.group(), page).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as("%s in %s", link.group(), page).contains(link.group(2));
      }
    }
  }

  private static String prose(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  /** As GitHub makes them from the headings. */
  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(prose(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @Test
  void theGiftShopsStoryIsAmongThePages() throws IOException {
    assertThat(pages()).contains(Path.of("docs", "change.md"));
  }

  @Test
  void omittedLinesAreSkippedAndTheRestIsCompared() {
    List<String> printed = List.of("a", "b", "c", "d", "e");
    assertThat(excerpt(List.of("a", "...", "d", "e"), printed))
        .containsExactly("a", "...", "d", "e");
    assertThat(excerpt(List.of("...", "b", "x", "..."), printed))
        .containsExactly("...", "b", "c", "...");
    assertThat(excerpt(List.of("a", "b"), printed)).isEqualTo(printed);
    assertThat(excerpt(List.of("a", "...", "x"), printed)).isEqualTo(printed);
  }

  private String rerun(String block) {
    return COMMAND
        .matcher(block)
        .replaceAll(
            command -> {
              if (!isRunnable(command.group(1))) {
                return Matcher.quoteReplacement(command.group());
              }
              String shown = command.group(2);
              List<String> lines =
                  excerpt(shown.stripTrailing().lines().toList(), run(command.group(1)));
              return Matcher.quoteReplacement(
                  block.substring(command.start(), command.start(2))
                      + lines.stream().map(line -> line + "\n").collect(Collectors.joining())
                      + (shown.equals("\n") || shown.endsWith("\n\n") ? "\n" : ""));
            });
  }

  /** Files that a command writes go to a scratch folder, where later commands find them. */
  private List<String> run(String command) {
    List<String> args = new ArrayList<>();
    for (Matcher words = WORD.matcher(command); words.find(); ) {
      String word = words.group(words.group(1) != null ? 1 : words.group(2) != null ? 2 : 3);
      if (!args.isEmpty() && WRITES.contains(args.get(args.size() - 1))) {
        written.put(word, scratch.resolve(Path.of(word).getFileName()).toString());
      }
      args.add(written.getOrDefault(word, word));
    }
    Run run = Run.logaudit(args.toArray());
    String printed = run.out() + run.err();
    for (Map.Entry<String, String> file : written.entrySet()) {
      printed = printed.replace(file.getValue(), file.getKey());
    }
    return printed.stripTrailing().lines().map(String::stripTrailing).toList();
  }

  /** The printed lines, cut as the shown ones are; all of them where a cut cannot be placed. */
  private static List<String> excerpt(List<String> shown, List<String> printed) {
    List<String> kept = new ArrayList<>();
    int next = 0;
    for (int from = 0; from < shown.size(); ) {
      if (shown.get(from).strip().equals(OMITTED)) {
        kept.add(shown.get(from++));
        continue;
      }
      int to = from;
      while (to < shown.size() && !shown.get(to).strip().equals(OMITTED)) {
        to++;
      }
      List<String> rest = printed.subList(next, printed.size());
      int at = from == 0 ? 0 : locate(shown.subList(from, to), rest, to == shown.size());
      if (at < 0) {
        return printed;
      }
      int end = to == shown.size() ? rest.size() : Math.min(rest.size(), at + to - from);
      kept.addAll(rest.subList(at, end));
      next += end;
      from = to;
    }
    return shown.isEmpty() ? printed : kept;
  }

  private static int locate(List<String> part, List<String> lines, boolean last) {
    int whole =
        last
            ? Collections.lastIndexOfSubList(lines, part)
            : Collections.indexOfSubList(lines, part);
    return whole >= 0 ? whole : lines.indexOf(part.get(0));
  }
}
