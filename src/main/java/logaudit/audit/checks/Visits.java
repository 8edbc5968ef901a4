package logaudit.audit.checks;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import logaudit.base.LongSet;
import logaudit.fleet.Members;
import logaudit.ingest.Senders;
import logaudit.judge.Judged;
import logaudit.query.Counter;
import logaudit.query.PerRow;
import logaudit.query.Query;
import logaudit.query.Question;
import org.jspecify.annotations.Nullable;

/** The visits that each product sent, less those that programs only feigned. */
public final class Visits extends Query {
  private final PerRow<Counter> bySender = part(new PerRow<>(Counter::new));
  private final transient Predicate<Judged> counted;

  private Visits(Predicate<Judged> counted) {
    this.counted = counted;
  }

  /** All that claim to be visits. */
  public static Question<Visits> claimed() {
    return new Question<>("visits", Question.Whose.BROWSERS, context -> new Visits(any -> true));
  }

  /** Those of fleets and of these addresses. Empty if there can be none. */
  public static Optional<Question<Visits>> feigned(Members fleets, LongSet clients) {
    Question<Visits> question =
        new Question<>(
            "feigned visits",
            Question.Whose.BROWSERS,
            context ->
                new Visits(
                    judged ->
                        fleets.fleetOf(judged) != Members.NONE
                            || clients.contains(judged.request.line.client)));
    return fleets.size() + clients.size() == 0
        ? Optional.empty()
        : Optional.of(question.sifting(fleets.sieve().keepClients(clients)));
  }

  @Override
  public void add(Judged judged) {
    int sender = judged.sender();
    if (sender != 0 && counted.test(judged)) {
      bySender.of(sender).count++;
    }
  }

  public void subtract(Visits feigned) {
    feigned
        .bySender
        .indices()
        .forEach(sender -> bySender.of(sender).count -= feigned.bySender.of(sender).count);
  }

  /** Null if we know no such product, which is not the same as its sending nobody. */
  @Nullable Long from(Senders senders, Predicate<Senders.Product> which) {
    List<Senders.Product> products = senders.products();
    long[] visits =
        IntStream.range(0, products.size())
            .filter(at -> which.test(products.get(at)))
            .mapToLong(at -> bySender.of(at + 1).count)
            .toArray();
    return visits.length == 0 ? null : LongStream.of(visits).sum();
  }
}
