package logaudit.base.net;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.RuleFiles;
import org.jspecify.annotations.Nullable;

/** The addresses from which CDNs and cloud balancers reach an origin: rules/cdn-ranges.csv. */
public final class CdnRanges {
  private static final String FILE = "cdn-ranges.csv";
  private static final String COLUMN = "ranges";

  /** Several parts of a run ask for them, and reading them takes a while at start-up. */
  private static final List<AddressBlock> BUILT_IN = blocks(RuleFiles.builtIn(FILE, COLUMN));

  private CdnRanges() {}

  public static AddressRanges load(@Nullable Path rulesDir) {
    List<AddressBlock> all = new ArrayList<>(BUILT_IN);
    all.addAll(blocks(RuleFiles.users(FILE, rulesDir, COLUMN)));
    return new AddressRanges(all);
  }

  private static List<AddressBlock> blocks(List<CsvRow> rows) {
    List<AddressBlock> blocks = new ArrayList<>();
    for (CsvRow row : rows) {
      for (String range : row.words(COLUMN)) {
        blocks.add(
            AddressBlock.parse(range)
                .orElseThrow(() -> row.badValue(COLUMN, range, "blocks such as 192.0.2.0/24")));
      }
    }
    return blocks;
  }
}
