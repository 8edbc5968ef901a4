package logaudit.report.change;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logaudit.base.Words;
import logaudit.block.BlockPlan;
import logaudit.block.ServerRule;
import logaudit.block.syntax.ServerSyntax;
import logaudit.report.kit.Page;
import org.apache.commons.text.WordUtils;

/** The rules as a config file, with their effect on the log in its comments. */
public record BlockReport(
    int schema,
    BlockPlan.Server server,
    long requests,
    long refused,
    List<BlockPlan.Effect> crawlers,
    List<BlockPlan.Skipped> skipped,
    String config) {

  public static BlockReport of(BlockPlan block) {
    ServerSyntax syntax = ServerSyntax.of(block.server());
    List<String> lines = new ArrayList<>();
    summary(block, syntax).forEach(text -> lines.add(comment(text)));
    for (ServerRule rules : block.rules()) {
      String host = rules.host().isEmpty() ? "" : ", on " + rules.host();
      lines.add("");
      lines.add(comment(Words.list(rules.crawlers(), 20) + host));
      lines.addAll(syntax.lines(rules));
    }
    return new BlockReport(
        1,
        block.server(),
        block.requests(),
        block.refused(),
        block.crawlers(),
        block.skipped(),
        String.join("\n", lines) + "\n");
  }

  private static List<String> summary(BlockPlan block, ServerSyntax syntax) {
    List<String> texts = new ArrayList<>();
    String requests = Words.count(block.requests(), "logged request");
    if (block.crawlers().isEmpty()) {
      return List.of("No rules: there is no violation among " + requests + ".");
    }
    if (block.rules().isEmpty()) {
      texts.add("No rules: none can be made for the violators among " + requests + ".");
    } else {
      texts.add(
          "These rules would have refused "
              + Words.number(block.refused())
              + " of "
              + requests
              + ".");
      texts.add(syntax.usage());
      texts.add("Make them again whenever robots.txt changes.");
    }
    texts.add("");
    Map<String, List<String>> skipped = new LinkedHashMap<>();
    for (BlockPlan.Skipped skip : block.skipped()) {
      skipped.computeIfAbsent(skip.reason(), reason -> new ArrayList<>()).add(skip.name());
    }
    Set<String> names = block.skipped().stream().map(BlockPlan.Skipped::name).collect(toSet());
    for (BlockPlan.Effect effect : block.crawlers()) {
      if (effect.refused() > 0 || !names.contains(effect.name())) {
        texts.add(effect(effect));
      }
    }
    skipped.forEach(
        (reason, who) -> texts.add("Skipped " + Words.list(who, 50) + ": " + reason + "."));
    return texts;
  }

  private static String effect(BlockPlan.Effect effect) {
    long others = effect.refused() - effect.violationsRefused();
    return effect.name()
        + ": refuses "
        + Words.number(effect.violationsRefused())
        + " of its "
        + Words.count(effect.violations(), "violation")
        + (others == 0
            ? "."
            : ", and " + Words.count(others, "request") + " not held against it at the time.");
  }

  // Even in a comment, Apache joins lines at a backslash and Caddy expands {$NAME}.
  private static String comment(String text) {
    String plain = text.replaceAll("[^\\w ,.:;()/@#'=+-]", "?");
    return ("# " + WordUtils.wrap(plain, Page.WIDTH - 2, "\n# ", true)).stripTrailing();
  }
}
