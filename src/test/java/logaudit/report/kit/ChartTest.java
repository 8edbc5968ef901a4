package logaudit.report.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class ChartTest {
  @Property(seed = "7", tries = 200)
  void keepsEveryCountAndStaysInItsFrame(
      @ForAll @Size(max = 12) List<@Size(5) List<@LongRange(max = 3_000_000_000L) Long>> values) {
    Chart chart =
        new Chart(
            "",
            Collections.nCopies(5, new Chart.Column("", "", false)),
            values.stream().map(each -> new Chart.Series("", each)).toList(),
            List.of());

    assertThat(chart.keys()).hasSizeLessThanOrEqualTo(7);
    assertThat(
            chart.figures().stream()
                .flatMap(row -> row.cells().stream())
                .mapToLong(cell -> Long.parseLong(cell.replace(",", "")))
                .sum())
        .isEqualTo(values.stream().flatMap(List::stream).mapToLong(Long::longValue).sum());
    assertThat(chart.levels()).hasSizeBetween(2, 6).doesNotHaveDuplicates();
    // Each of seven slivers may be drawn half a percent high.
    assertThat(chart.bars())
        .allSatisfy(
            bar -> assertThat(Double.valueOf(bar.y().replace("%", ""))).isBetween(-3.5, 99.5));
  }
}
