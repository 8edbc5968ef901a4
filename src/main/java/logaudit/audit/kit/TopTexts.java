package logaudit.audit.kit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import logaudit.audit.result.Breakdown;
import logaudit.base.Hashes;
import logaudit.base.Mergeable;
import logaudit.base.Printable;
import logaudit.base.Targets;
import logaudit.base.TopList;
import logaudit.base.Words;
import logaudit.judge.Context;
import logaudit.shuffle.RecordWriter;
import org.jspecify.annotations.Nullable;

/**
 * Finds the busiest texts of several lists exactly, however many texts there are. It adds up what
 * fits in a table, and regroups the sums. See {@link TextCheck}.
 */
public final class TopTexts implements Mergeable<TopTexts> {
  private static final long serialVersionUID = 1;
  private static final int SLOTS = 1 << 14;
  private static final int MAX_TEXT_LENGTH = 200;
  private static final int MAX_SHOWN_LENGTH = 60;
  private static final int MAX_IN_WORDS = 3;

  /** The busiest comes first. */
  public record Sum(String text, long requests, long bytes)
      implements Serializable, Comparable<Sum> {
    @Override
    public int compareTo(Sum other) {
      return requests != other.requests
          ? Long.compare(other.requests, requests)
          : text.compareTo(other.text);
    }
  }

  private static final class Pending {
    final long key;
    final int list;
    final byte[] text;
    long requests;
    long bytes;

    Pending(long key, int list, byte[] text) {
      this.key = key;
      this.list = list;
      this.text = text;
    }
  }

  private final int limit;
  private final Map<Integer, TopList<Sum>> lists = new HashMap<>();
  private transient @Nullable Pending[] pending = new Pending[0];

  public TopTexts(int limit) {
    this.limit = limit;
  }

  /** Texts that agree in their first 200 bytes count as one. */
  public void add(
      int list, byte[] text, int from, int to, long requests, long bytes, Regrouping out) {
    if (pending.length == 0) {
      pending = new Pending[SLOTS];
    }
    int end = Math.min(to, from + MAX_TEXT_LENGTH);
    long key = Hashes.of(list, Hashes.of(text, from, end));
    int slot = (int) key & (SLOTS - 1);
    Pending sum = pending[slot];
    if (sum == null || sum.key != key) {
      write(sum, out);
      sum = new Pending(key, list, Arrays.copyOfRange(text, from, end));
      pending[slot] = sum;
    }
    sum.requests += requests;
    sum.bytes += bytes;
  }

  /** Adds a target's page and first parameter, as in /news/?view=, under which its like gather. */
  public void addPattern(int list, byte[] target, long requests, Regrouping out) {
    int query = Targets.pathEnd(target, 0, target.length);
    add(
        list,
        target,
        0,
        Math.min(target.length, Targets.find(target, '=', query, target.length) + 1),
        requests,
        0,
        out);
  }

  public void endPass(Regrouping out) {
    for (Pending sum : pending) {
      write(sum, out);
    }
    pending = new Pending[0];
  }

  private static void write(@Nullable Pending sum, Regrouping out) {
    if (sum != null) {
      RecordWriter record = out.begin(sum.key, sum.list, 0, 0, 3 * Long.BYTES + sum.text.length);
      record.putLong(sum.requests);
      record.putLong(sum.bytes);
      record.putText(sum.text);
      record.end();
    }
  }

  public void regrouped(Regrouping.Group sums) {
    int list = sums.subkey();
    long requests = sums.record().readLong();
    long bytes = sums.record().readLong();
    String text = sums.record().readText();
    while (sums.next()) {
      requests += sums.record().readLong();
      bytes += sums.record().readLong();
    }
    listOf(list).offer(new Sum(text, requests, bytes));
  }

  @Override
  public void merge(TopTexts other) {
    other.lists.forEach((list, top) -> listOf(list).merge(top));
  }

  /** "/a (12) and /b?id= (3)", for the first few. */
  public static String inWords(List<Sum> urls, Context context) {
    return Words.list(
        urls.stream()
            .limit(MAX_IN_WORDS)
            .map(
                url ->
                    Printable.of(context.shown(url.text), MAX_SHOWN_LENGTH)
                        + " ("
                        + Words.number(url.requests)
                        + ")")
            .toList(),
        MAX_IN_WORDS);
  }

  /** {@code sized}: the log records sizes. */
  public static List<Breakdown.Item> items(
      List<Sum> sums, boolean sized, UnaryOperator<String> shown) {
    return sums.stream()
        .map(
            sum ->
                new Breakdown.Item(shown.apply(sum.text), sum.requests, sized ? sum.bytes : null))
        .toList();
  }

  public List<Sum> top(int list) {
    return listOf(list).items();
  }

  private TopList<Sum> listOf(int list) {
    return lists.computeIfAbsent(list, unused -> new TopList<>(limit));
  }
}
