package logaudit.audit;

import logaudit.audit.result.Report;
import logaudit.base.HttpStatus;
import logaudit.base.Item;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.query.Counter;
import logaudit.query.Examples;
import logaudit.query.FewSums;
import logaudit.query.Merges;
import logaudit.query.Sum;
import logaudit.query.Summary;
import logaudit.query.TopUrls;
import org.jspecify.annotations.Nullable;

/** One crawler's violations. */
final class ViolationTally extends Summary {
  final Sum all = part(new Sum());
  private final Merges merges = part(new Merges());
  final TopUrls urls = part(new TopUrls());
  private final FewSums statuses = part(new FewSums());
  private final Examples examples = part(new Examples());

  private final Counter beacons = part(new Counter());
  private final Counter trespass = part(new Counter());

  void add(Judged judged) {
    beacons.addIf(judged.isBeacon());
    trespass.addIf(judged.isTrespass());
    all.add(judged);
    merges.add(judged.request);
    urls.add(judged);
    statuses.add(judged.request.line.status, 1, 0);
    examples.offer(judged);
  }

  Report.@Nullable Violations report(
      Context context, Timeline.Result timeline, LastRefusals.@Nullable Since refusals) {
    if (all.requests == 0) {
      return null;
    }
    long served = statuses.requests(HttpStatus::isServed);
    long redirected = statuses.requests(HttpStatus::isRedirect);
    long refused = statuses.requests(HttpStatus::isRefused);
    return new Report.Violations(
        merges.min(),
        merges.max(),
        all.firstSecond(),
        all.lastSecond(),
        timeline.violatingAddresses(),
        urls.distinct(),
        all.bytes,
        served,
        redirected,
        refused,
        all.requests - served - redirected - refused,
        beacons.count,
        trespass.count,
        Item.counts(urls.list(false, context)),
        examples.list(context),
        refusals == null ? null : refusals.nowRefused(all, served, refused));
  }
}
