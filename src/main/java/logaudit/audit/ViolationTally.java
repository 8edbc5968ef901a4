package logaudit.audit;

import logaudit.audit.kit.Counts;
import logaudit.audit.kit.TopUrls;
import logaudit.audit.result.Report;
import logaudit.base.HttpStatus;
import logaudit.base.Mergeable;
import logaudit.base.Times;
import logaudit.dedup.Request;
import logaudit.judge.Context;
import logaudit.judge.Examples;
import logaudit.judge.Judged;
import org.jspecify.annotations.Nullable;

/** One crawler's violations. */
final class ViolationTally implements Mergeable<ViolationTally> {
  private static final long serialVersionUID = 1;

  private static final byte[] NO_URL = {};

  final Counts counts = new Counts();
  private final TopUrls topUrls = new TopUrls();
  private final Examples examples = new Examples();
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;
  private long urls;
  private long bytes;
  private long served;
  private long redirected;
  private long refused;
  private byte[] currentUrl = NO_URL;
  private long currentRequests;

  void add(Judged judged) {
    Request request = judged.request;
    int status = request.line.status;
    counts.add(request);
    first = Math.min(first, request.time);
    last = Math.max(last, request.time);
    bytes += Math.max(0, request.line.size);
    if (HttpStatus.isServed(status)) {
      served++;
    } else if (status / 100 == 3) {
      redirected++;
    } else if (HttpStatus.isRefused(status)) {
      refused++;
    }
    examples.offer(judged);
    currentUrl = judged.target();
    currentRequests++;
  }

  void endUrl() {
    if (currentRequests > 0) {
      urls++;
      topUrls.offer(currentUrl, currentRequests, 0);
      currentUrl = NO_URL;
      currentRequests = 0;
    }
  }

  @Override
  public void merge(ViolationTally other) {
    counts.merge(other.counts);
    topUrls.merge(other.topUrls);
    examples.merge(other.examples);
    first = Math.min(first, other.first);
    last = Math.max(last, other.last);
    urls += other.urls;
    bytes += other.bytes;
    served += other.served;
    redirected += other.redirected;
    refused += other.refused;
  }

  Report.@Nullable Violations report(Context context, Timeline.Result timeline) {
    if (counts.requests == 0) {
      return null;
    }
    return new Report.Violations(
        counts.min(),
        counts.max(),
        Times.second(first),
        Times.second(last),
        timeline.violatingAddresses(),
        urls,
        bytes,
        served,
        redirected,
        refused,
        counts.requests - served - redirected - refused,
        topUrls.list(context).stream()
            .map(url -> new Report.Count(url.text(), url.requests()))
            .toList(),
        examples.list(context),
        timeline.nowRefused());
  }
}
