package logaudit.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logaudit.report.kit.Page;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.UsageMessageSpec;

/** A command's help. The audit's also lists the other commands. */
final class HelpText {
  private HelpText() {}

  static String of(String name, Map<String, String> environment) {
    CommandLine command = Commands.create(name).setSeparator(" ");
    UsageMessageSpec usage = command.getCommandSpec().usageMessage();
    usage.width(Page.WIDTH).longOptionsMaxWidth(24).abbreviateSynopsis(true).sortOptions(false);
    usage.descriptionHeading("%n").parameterListHeading("%n");
    if (name.equals(Commands.AUDIT)) {
      List<String> sections = new ArrayList<>(usage.sectionKeys());
      sections.add(sections.indexOf(UsageMessageSpec.SECTION_KEY_DESCRIPTION) + 1, "commands");
      usage.sectionKeys(sections).sectionMap().put("commands", HelpText::commands);
    }
    boolean colour =
        environment.getOrDefault("NO_COLOR", "").isEmpty()
            && !environment.getOrDefault("TERM", "dumb").equals("dumb")
            && Ansi.AUTO.enabled();
    return command.getUsageMessage(colour ? Ansi.ON : Ansi.OFF);
  }

  private static String commands(Help help) {
    Map<String, String> rows = new LinkedHashMap<>();
    Commands.NAMES.forEach(name -> rows.put(name, Commands.summary(name)));
    rows.put("help", "Show a command's options: logaudit help COMMAND.");
    return "\nCommands:\n" + help.createTextTable(rows);
  }
}
