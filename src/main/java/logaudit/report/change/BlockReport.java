package logaudit.report.change;

import static java.util.stream.Collectors.toSet;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import logaudit.base.Words;
import logaudit.block.BlockPlan;
import logaudit.block.ServerRule;
import logaudit.block.syntax.ServerSyntax;
import logaudit.report.kit.Page;
import org.jspecify.annotations.Nullable;

/** The rules as a config file, with their effect on the log in its comments. */
public record BlockReport(
    int schema,
    BlockPlan.Server server,
    long requests,
    long refused,
    List<BlockPlan.Effect> crawlers,
    List<BlockPlan.Skipped> skipped,
    List<BlockPlan.FleetAnswer> fleets,
    String config) {

  private static final int MAX_EFFECTS = 50;

  public static BlockReport of(BlockPlan block) {
    ServerSyntax syntax = ServerSyntax.of(block.server());
    List<String> lines = new ArrayList<>();
    summary(block, syntax).forEach(text -> lines.add(comment(text)));
    fleets(block.fleets()).forEach(text -> lines.add(comment(text)));
    for (ServerRule rules : block.rules()) {
      lines.add("");
      lines.add(comment(heading(rules)));
      lines.addAll(syntax.lines(rules));
    }
    return new BlockReport(
        1,
        block.server(),
        block.requests(),
        block.refused(),
        block.crawlers(),
        block.skipped(),
        Objects.requireNonNullElse(block.fleets(), List.of()),
        String.join("\n", lines) + "\n");
  }

  private static String heading(ServerRule rule) {
    String names = Words.list(rule.crawlers(), 20);
    String hosts = rule.hosts().isEmpty() ? "" : ", on " + String.join(" and ", rule.hosts());
    return switch (rule.ground()) {
      case VIOLATIONS -> names + hosts;
      case EVERYWHERE -> names + ", on every URL but /robots.txt";
      case FLEET_HEADER -> names + ", by its whole header, on every URL but /robots.txt";
      case FLEET_NETWORK -> names + ", by network, on every URL but /robots.txt";
      case FLEET_RATE -> names + ", by a limit for each caller with its headers, on its folders";
      case IMPOSTORS -> "Impostors of " + names + ", on every URL but /robots.txt";
    };
  }

  private static String upkeep(ServerRule.Ground ground) {
    return switch (ground) {
      case VIOLATIONS -> "Make them again whenever robots.txt changes.";
      case EVERYWHERE ->
          "Say the same in robots.txt, so that they stop asking: logaudit fix --disallow";
      case IMPOSTORS ->
          "The server must see its clients' own addresses: whatever comes through a proxy passes. Each week, run logaudit crawlers update and make the rules again, since operators add addresses.";
      case FLEET_HEADER ->
          "A fleet can change its header, so make the rules again when it returns.";
      case FLEET_NETWORK ->
          "Networks change hands, so make the rules again each month. The server must see its clients' own addresses.";
      case FLEET_RATE ->
          "A rate limit needs one more line in the http block, given below. Repeat here any limit_req line of that block, since nginx then no longer inherits it.";
    };
  }

  private static List<String> fleets(@Nullable List<BlockPlan.FleetAnswer> fleets) {
    if (fleets == null) {
      return List.of();
    }
    List<String> texts = new ArrayList<>();
    if (fleets.isEmpty()) {
      texts.add("No fleet was found. The audit says whether this log can show one.");
    }
    for (BlockPlan.FleetAnswer fleet : fleets) {
      String name = "Fleet " + fleet.id();
      if (fleet.noSafeRule() != null) {
        texts.add(
            name
                + ": no safe rule for "
                + (fleet.rules().isEmpty() ? "its " : "the rest of its ")
                + Words.count(fleet.requests(), "request")
                + ": "
                + fleet.noSafeRule()
                + ".");
      }
      if (!fleet.networks().isEmpty()) {
        texts.add(name + " came from " + String.join("; ", fleet.networks()) + ".");
      }
    }
    return texts;
  }

  private static List<String> summary(BlockPlan block, ServerSyntax syntax) {
    List<String> texts = new ArrayList<>();
    String requests = Words.count(block.requests(), "logged request");
    if (block.rules().isEmpty() && block.skipped().isEmpty() && block.fleets() == null) {
      return List.of(
          "No rules: there is no violation among " + requests + ".",
          "To refuse a crawler that breaks no rule, add --everywhere --crawler NAME.");
    }
    if (block.rules().isEmpty()) {
      texts.add("No rules: nobody whom a rule can safely refuse is among the " + requests + ".");
    } else {
      long bytes = block.crawlers().stream().mapToLong(BlockPlan.Effect::bytes).sum();
      texts.add(
          "These rules would have refused "
              + Words.number(block.refused())
              + " of "
              + requests
              + (bytes == 0 ? "." : ", which took " + Words.size(bytes) + "."));
      texts.add(syntax.usage());
      block.rules().stream()
          .map(ServerRule::ground)
          .distinct()
          .map(BlockReport::upkeep)
          .forEach(texts::add);
    }
    texts.add("");
    Map<String, List<String>> skipped = new LinkedHashMap<>();
    for (BlockPlan.Skipped skip : block.skipped()) {
      skipped.computeIfAbsent(skip.reason(), reason -> new ArrayList<>()).add(skip.name());
    }
    Set<String> names = block.skipped().stream().map(BlockPlan.Skipped::name).collect(toSet());
    List<BlockPlan.Effect> effects =
        block.crawlers().stream()
            .filter(effect -> effect.refused() > 0 || !names.contains(effect.name()))
            .toList();
    effects.stream().limit(MAX_EFFECTS).map(BlockReport::effect).forEach(texts::add);
    if (effects.size() > MAX_EFFECTS) {
      texts.add("--format json lists all " + Words.number(effects.size()) + ".");
    }
    skipped.forEach(
        (reason, who) -> texts.add("Skipped " + Words.list(who, 50) + ": " + reason + "."));
    return texts;
  }

  private static String effect(BlockPlan.Effect effect) {
    if (effect.violations() == 0) {
      return effect.name()
          + ": refuses "
          + Words.count(effect.refused(), "request")
          + (effect.bytes() == 0 ? "." : " (" + Words.size(effect.bytes()) + ").");
    }
    long others = effect.refused() - effect.violationsRefused();
    return effect.name()
        + ": refuses "
        + Words.number(effect.violationsRefused())
        + " of its "
        + Words.count(effect.violations(), "violation")
        + (others == 0 ? "." : ", and " + Words.count(others, "other request") + ".");
  }

  // Even in a comment, Apache joins lines at a backslash and Caddy expands {$NAME}.
  private static String comment(String text) {
    String plain = text.replaceAll("[^\\w ,.:;()/@#'=+-]", "?");
    StringWriter wrapped = new StringWriter();
    new Page(new PrintWriter(wrapped)).paragraph(plain);
    return wrapped
        .toString()
        .lines()
        .map(line -> ("# " + line).stripTrailing())
        .collect(Collectors.joining("\n"));
  }
}
