package logaudit.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import logaudit.base.Hashes;
import logaudit.base.HttpStatus;
import logaudit.base.Mergeable;
import logaudit.base.Times;
import logaudit.base.TopList;
import logaudit.dedup.Request;
import logaudit.judge.Context;
import logaudit.judge.Examples;
import logaudit.judge.Judged;
import org.jspecify.annotations.Nullable;

/** One crawler's violations. */
final class ViolationTally implements Mergeable<ViolationTally> {
  private static final long serialVersionUID = 1;
  private static final int TOP_URLS = 10;
  private static final byte[] NO_URL = {};

  final Counts counts = new Counts();
  private final TopList<Url> topUrls = new TopList<>(TOP_URLS);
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
    } else if (status == 401 || status == 403 || status == 429 || status == 444 || status == 451) {
      refused++;
    }
    examples.offer(judged);
    currentUrl = judged.target();
    currentRequests++;
  }

  void endUrl() {
    if (currentRequests > 0) {
      urls++;
      topUrls.offer(new Url(currentUrl, currentRequests));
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

  Report.@Nullable Violations report(Context context, long addresses) {
    if (counts.requests == 0) {
      return null;
    }
    return new Report.Violations(
        counts.min(),
        counts.max(),
        Times.second(first),
        Times.second(last),
        addresses,
        urls,
        bytes,
        served,
        redirected,
        refused,
        counts.requests - served - redirected - refused,
        topUrls.items().stream()
            .map(url -> new Report.Count(new String(url.target, UTF_8), url.requests))
            .toList(),
        examples.list(context));
  }

  /** Stays bytes, because nearly every one offered is turned away. */
  private static final class Url implements Serializable, Comparable<Url> {
    private static final long serialVersionUID = 1;

    final byte[] target;
    final long requests;

    /** Tells apart long URLs that start alike. */
    final long hash;

    Url(byte[] whole, long requests) {
      target = Examples.shortened(whole);
      hash = target == whole ? 0 : Hashes.of(whole, 0, whole.length);
      this.requests = requests;
    }

    @Override
    public int compareTo(Url other) {
      int byCount = Long.compare(other.requests, requests);
      int order = byCount != 0 ? byCount : Arrays.compareUnsigned(target, other.target);
      return order != 0 ? order : Long.compare(hash, other.hash);
    }
  }
}
