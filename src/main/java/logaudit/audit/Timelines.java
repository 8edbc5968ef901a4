package logaudit.audit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import logaudit.audit.result.Report;
import logaudit.audit.result.Results;
import logaudit.audit.result.Windows;
import logaudit.base.Words;
import logaudit.ingest.Settings;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.query.Bag;
import logaudit.query.Query;
import logaudit.query.Question;
import logaudit.query.Regrouping;
import logaudit.shuffle.AddressCounter;
import logaudit.shuffle.KeyGroup;
import logaudit.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Puts each caller's requests in time order, in a fixed amount of memory. */
final class Timelines extends Query {
  final Windows windows;
  final Bag<Timeline.Result> results = part(new Bag<>());

  private final Bag<LastRefusals.Since> refused = part(new Bag<>());
  private final transient Regrouping byRow = regrouping(this::follow);
  private final transient LastRefusals refusals =
      new LastRefusals(regrouping(this::followRefusals));
  private final transient Arrivals arrivals;
  private final transient List<AddressCounter> counters = new ArrayList<>();
  private transient @Nullable SecondCounts seconds;

  private Timelines(Windows windows) {
    this.windows = windows;
    arrivals = new Arrivals(byRow, windows);
  }

  static Question<Timelines> question(Context context) {
    Settings settings = context.settings();
    Duration length = settings.window();
    Windows windows =
        length == null
            ? Windows.readable(context.coverage(), settings.zone())
            : new Windows(length, settings.zone());
    return new Question<>("timelines", Question.Whose.BOTS, unused -> new Timelines(windows));
  }

  @Override
  public void add(Judged judged) {
    arrivals.add(judged);
    if (judged.ruling.verdict() == Verdict.VIOLATION) {
      refusals.add(judged);
    }
  }

  private void follow(KeyGroup records) {
    while (counters.size() < Timeline.COUNTERS) {
      counters.add(byRow.addressCounter());
    }
    seconds = seconds == null ? new SecondCounts() : seconds;
    Pace pace = new Pace();
    int row = Arrivals.rowOf(records.record);
    Timeline timeline = new Timeline(windows, counters);
    do {
      Arrivals.read(records.record, timeline, seconds, pace);
    } while (records.next());
    seconds.advanceTo(Long.MAX_VALUE, pace);
    results.items.add(timeline.finish(row, pace.report()));
  }

  private void followRefusals(KeyGroup violations) {
    Optional.ofNullable(LastRefusals.follow(violations)).ifPresent(refused.items::add);
  }

  LastRefusals.@Nullable Since lastRefusals(int row) {
    return refused.items.stream().filter(since -> since.row() == row).findAny().orElse(null);
  }

  void report(Results results) {
    results
        .crawlers()
        .filter(
            entry ->
                entry.violationDetail() != null && entry.violationDetail().nowRefused() != null)
        .limit(1)
        .forEach(
            entry -> {
              Report.Violations detail = entry.violationDetail();
              Report.NowRefused refused = detail == null ? null : detail.nowRefused();
              if (refused != null) {
                results.caveats.add(
                    entry.name()
                        + " is still asking, now refused: served fell from "
                        + Words.number(refused.servedBefore())
                        + " to 0 on "
                        + Words.day(refused.since(), windows.zone())
                        + (refused.bytesSaved() > 0
                            ? ", which has saved " + Words.size(refused.bytesSaved()) + "."
                            : "."));
              }
            });
  }
}
