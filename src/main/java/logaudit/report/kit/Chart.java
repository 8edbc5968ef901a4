package logaudit.report.kit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import logaudit.base.Words;

/**
 * Stacked bars over time, for the "chart" template. Places are percentages, so the chart fits any
 * width while its text keeps its size.
 */
public final class Chart {
  private static final int COLOURS = 6;
  private static final int FEWEST_SLOTS = 8;
  private static final double TICK_SPACING = 16;
  private static final double LAST_TICK = 90;
  private static final double LAST_TICK_ON_A_PHONE = 74;

  private final String caption;
  private final List<Column> columns;
  private final List<Series> series;
  private final List<Marker> markers;
  private final double slot;
  private final long step;
  private final long top;

  /**
   * A stretch of time.
   *
   * @param tick a short name for the axis, shown where there is room; may be empty
   * @param silent the log says nothing about this time, which is not the same as zero
   */
  public record Column(String label, String tick, boolean silent) {}

  /** One value for each column. */
  public record Series(String name, List<Long> values) {
    long total() {
      return values.stream().mapToLong(Long::longValue).sum();
    }
  }

  /** An event, {@code at} so many columns from the left edge. */
  public record Marker(double at, String label) {}

  record Box(String x, String y, String width, String height, int colour, String tip) {}

  record Mark(String at, String text, boolean minor) {}

  record Flag(String at, int number, String text) {}

  record Key(int colour, String name, String total) {}

  record Row(String label, List<String> cells) {}

  /** Colours follow the order of the series. When they run out, the smallest series share one. */
  public Chart(String caption, List<Column> columns, List<Series> series, List<Marker> markers) {
    this.caption = caption;
    this.columns = columns;
    this.series = fold(series.stream().filter(each -> each.total() > 0).toList());
    this.markers = markers;
    slot = 100.0 / Math.max(FEWEST_SLOTS, columns.size());
    long most = indices().mapToLong(column -> sum(this.series, column)).max().orElse(0);
    step = roundStep(most);
    top = Math.max(1, (most + step - 1) / step) * step;
  }

  String caption() {
    return caption;
  }

  List<Box> bars() {
    List<Box> bars = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      double level = 100;
      for (int colour = 0; colour < series.size(); colour++) {
        long value = series.get(colour).values().get(column);
        if (value > 0) {
          // One request among millions must still show.
          double height = Math.max(0.5, 100.0 * value / top);
          level -= height;
          String name = columns.get(column).label() + ", " + series.get(colour).name();
          bars.add(box(column, level, height, colour, name + ": " + Words.number(value)));
        }
      }
    }
    return bars;
  }

  List<Box> silences() {
    return indices()
        .filter(column -> columns.get(column).silent())
        .mapToObj(column -> box(column, 0, 100, 0, columns.get(column).label()))
        .toList();
  }

  List<String> silenceLabels() {
    return columns.stream().filter(Column::silent).map(Column::label).limit(1).toList();
  }

  List<Mark> levels() {
    List<Mark> levels = new ArrayList<>();
    for (long value = 0; value <= top; value += step) {
      levels.add(new Mark(percent(100 - 100.0 * value / top), brief(value), value > 0));
    }
    return levels;
  }

  List<Mark> ticks() {
    List<Mark> ticks = new ArrayList<>();
    double free = 0;
    double freeOnAPhone = 0;
    for (int column = 0; column < columns.size(); column++) {
      double x = column * slot;
      String tick = columns.get(column).tick();
      if (x >= free && x <= LAST_TICK && !tick.isEmpty()) {
        boolean minor = x < freeOnAPhone || x > LAST_TICK_ON_A_PHONE;
        ticks.add(new Mark(percent(x), tick, minor));
        freeOnAPhone = minor ? freeOnAPhone : x + 2 * TICK_SPACING;
        free = x + TICK_SPACING;
      }
    }
    return ticks;
  }

  List<Flag> flags() {
    List<Flag> flags = new ArrayList<>();
    for (Marker marker : markers) {
      flags.add(new Flag(percent(marker.at() * slot), flags.size() + 1, marker.label()));
    }
    return flags;
  }

  public List<Key> keys() {
    List<Key> keys = new ArrayList<>();
    series.forEach(each -> keys.add(new Key(keys.size(), each.name(), Words.number(each.total()))));
    return keys;
  }

  /** The same figures as a table, for those who cannot see or point at the bars. */
  List<Row> figures() {
    return indices()
        .filter(column -> sum(series, column) > 0)
        .mapToObj(
            column ->
                new Row(
                    columns.get(column).label(),
                    series.stream().map(each -> Words.number(each.values().get(column))).toList()))
        .toList();
  }

  private List<Series> fold(List<Series> all) {
    if (all.size() <= COLOURS) {
      return all;
    }
    List<Series> bySize = new ArrayList<>(all);
    bySize.sort(Collections.reverseOrder(Comparator.comparingLong(Series::total)));
    List<Series> rest = bySize.subList(COLOURS, bySize.size());
    List<Series> kept = new ArrayList<>(bySize.subList(0, COLOURS));
    kept.add(
        rest.size() == 1
            ? rest.get(0)
            : new Series(
                Words.count(rest.size(), "other"),
                indices().mapToObj(column -> sum(rest, column)).toList()));
    return kept;
  }

  private IntStream indices() {
    return IntStream.range(0, columns.size());
  }

  private Box box(int column, double y, double height, int colour, String tip) {
    return new Box(
        percent((column + 0.08) * slot),
        percent(y),
        percent(0.84 * slot),
        percent(height),
        colour,
        tip);
  }

  private static long sum(List<Series> series, int column) {
    return series.stream().mapToLong(each -> each.values().get(column)).sum();
  }

  /** 1, 2 or 5 times a power of ten, such that five steps reach {@code most}. */
  private static long roundStep(long most) {
    for (long power = 1; ; power *= 10) {
      for (long step : new long[] {power, 2 * power, 5 * power}) {
        if (5 * step >= most) {
          return step;
        }
      }
    }
  }

  private static String brief(long value) {
    if (value >= 1_000_000) {
      return (value / 1e6 + "M").replace(".0M", "M");
    }
    return value >= 10_000 ? value / 1000 + "k" : Words.number(value);
  }

  private static String percent(double value) {
    return Math.round(value * 100) / 100.0 + "%";
  }
}
