package logaudit.audit.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import logaudit.base.Hashes;
import logaudit.base.Mergeable;
import logaudit.base.TopList;
import logaudit.judge.Context;
import logaudit.judge.Examples;

/** The busiest URLs, out of any number that are each offered once. */
public final class TopUrls implements Mergeable<TopUrls> {
  private static final long serialVersionUID = 1;
  private static final int KEPT = 10;

  private final TopList<Url> top = new TopList<>(KEPT);

  /** Fewer requests than this cannot make the list. */
  private long floor;

  public void offer(byte[] target, long requests, long bytes) {
    if (requests >= floor && top.offer(new Url(target, requests, bytes))) {
      floor = top.cutOff().map(url -> url.requests).orElse(0L);
    }
  }

  @Override
  public void merge(TopUrls other) {
    top.merge(other.top);
  }

  public List<TopTexts.Sum> list(Context context) {
    return top.items().stream()
        .map(
            url ->
                new TopTexts.Sum(
                    context.shown(new String(url.target, UTF_8)), url.requests, url.bytes))
        .toList();
  }

  /** Stays bytes, because nearly every one offered is turned away. */
  private static final class Url implements Serializable, Comparable<Url> {
    private static final long serialVersionUID = 1;
    final byte[] target;
    final long requests;
    final long bytes;

    /** Tells apart long URLs that start alike. */
    final long hash;

    Url(byte[] whole, long requests, long bytes) {
      target = Examples.shortened(whole);
      hash = target == whole ? 0 : Hashes.of(whole, 0, whole.length);
      this.requests = requests;
      this.bytes = bytes;
    }

    @Override
    public int compareTo(Url other) {
      int byCount = Long.compare(other.requests, requests);
      int order = byCount != 0 ? byCount : Arrays.compareUnsigned(target, other.target);
      return order != 0 ? order : Long.compare(hash, other.hash);
    }
  }
}
