package logaudit.plan;

import java.io.Serializable;
import java.util.List;
import logaudit.base.Address;
import logaudit.base.Hashes;
import logaudit.base.TopList;
import logaudit.dedup.Line;
import logaudit.identity.ClaimSeen;
import logaudit.identity.ClaimedAddress;
import logaudit.identity.Verifier;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.query.Query;
import logaudit.query.Question;
import logaudit.query.Regrouping;
import logaudit.query.Sieve;
import logaudit.query.Sum;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.KeyGroup;
import logaudit.shuffle.RecordWriter;

/** The pairs of a known crawler's name and an address that --verify should ask about. */
final class ClaimsToVerify extends Query {
  /** {@code crawler} is an index in the table. The busiest comes first. */
  private record Pair(int crawler, Address address, long requests, long last)
      implements Serializable, Comparable<Pair> {
    @Override
    public int compareTo(Pair other) {
      int order =
          requests != other.requests
              ? Long.compare(other.requests, requests)
              : Integer.compare(crawler, other.crawler);
      return order != 0 ? order : address.compareTo(other.address);
    }
  }

  private final TopList<Pair> busiest = part(new TopList<>(Verifier.MAX_CALLERS));
  private final transient Regrouping byPair = regrouping(this::count);
  private final transient Context context;

  private ClaimsToVerify(Context context) {
    this.context = context;
  }

  static Question<ClaimsToVerify> question() {
    return new Question<>("addresses to verify", Question.Whose.BOTS, ClaimsToVerify::new)
        .sifting(new Sieve().keep(Sieve.Lines.LISTED_CRAWLERS))
        .unfiltered();
  }

  @Override
  public void add(Judged judged) {
    Line line = judged.request.line;
    if (line.claim >= 0
        && !line.clientUnknown
        && context.settings().range().contains(judged.request.time)) {
      RecordWriter out =
          byPair.begin(Hashes.of(line.claim, line.client), line.claim, judged.request.time, 0, 2);
      out.putLong(line.clientHigh);
      out.putLong(line.clientLow);
      out.end();
    }
  }

  private void count(KeyGroup requests) {
    Cursor record = requests.record;
    int crawler = record.tag();
    Address address = new Address(record.readLong(), record.readLong());
    Sum sum = new Sum();
    do {
      sum.add(record.time(), 0);
    } while (requests.next());
    busiest.offer(new Pair(crawler, address, sum.requests, sum.last));
  }

  List<ClaimSeen> claims() {
    return busiest.items().stream()
        .map(
            pair ->
                new ClaimSeen(
                    new ClaimedAddress(context.roster().get(pair.crawler).name(), pair.address),
                    pair.last))
        .toList();
  }
}
