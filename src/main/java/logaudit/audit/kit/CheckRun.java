package logaudit.audit.kit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import logaudit.base.Mergeable;
import logaudit.ingest.Layout;
import logaudit.judge.Context;
import logaudit.judge.FoldWorker;
import logaudit.judge.Judged;
import logaudit.judge.Pipeline;
import logaudit.shuffle.Budget;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.DistinctAddresses;
import logaudit.shuffle.KeyWorker;
import logaudit.shuffle.RecordWriter;
import logaudit.shuffle.Runner;
import logaudit.shuffle.Stage;
import logaudit.shuffle.TempFolder;
import org.jspecify.annotations.Nullable;

/** One instance of each check, and the passes that fill them. */
public final class CheckRun implements Mergeable<CheckRun> {
  private static final long serialVersionUID = 1;

  /** Every request in the range, also of crawlers that the user did not choose. */
  public final Counts total = new Counts();

  public long duplicates;
  public boolean crowded;

  private final List<Check<?>> checks = new ArrayList<>();

  private CheckRun(List<Check.Kind> kinds, Context context) {
    kinds.forEach(kind -> checks.add(kind.factory().create(context)));
  }

  /** Shows the checks every request, and then what they regrouped until they write no more. */
  public static CheckRun of(List<Check.Kind> kinds, Pipeline pipeline) {
    return of(kinds, pipeline, null);
  }

  /** {@code sieve} passes over records that the checks have no use for. It must be serializable. */
  static CheckRun of(List<Check.Kind> kinds, Pipeline pipeline, @Nullable Predicate<Cursor> sieve) {
    Context context = pipeline.context();
    Runner runner = pipeline.runner();
    CheckRun whole = new CheckRun(kinds, context);
    Runner.Output<CheckRun> pass =
        runner.run(
            pipeline.logs().records(),
            overRequests(kinds, pipeline.logs().layout(), context, sieve));
    while (true) {
      whole.merge(pass.summary());
      Runner.Records regrouped = pass.records();
      if (regrouped.isEmpty()) {
        return whole;
      }
      pass = runner.run(regrouped, overRegrouped(kinds, context));
      regrouped.discard();
    }
  }

  public List<Check<?>> all() {
    return checks;
  }

  public <C extends Check<C>> C get(Class<C> kind) {
    return checks.stream().filter(kind::isInstance).map(kind::cast).findFirst().orElseThrow();
  }

  @Override
  @SuppressWarnings({"unchecked", "rawtypes"}) // Both lists were made from the same kinds.
  public void merge(CheckRun other) {
    total.merge(other.total);
    duplicates += other.duplicates;
    crowded |= other.crowded;
    for (int at = 0; at < checks.size(); at++) {
      ((Check) checks.get(at)).merge(other.checks.get(at));
    }
  }

  /** A check with its way to the next pass. */
  private record Slot(Check<?> check, Regrouping out) {}

  private Slot[] slots(RecordWriter out, Budget budget, TempFolder temp) {
    Slot[] slots = new Slot[checks.size()];
    Arrays.setAll(
        slots,
        at ->
            new Slot(
                checks.get(at),
                new Regrouping(out, at, () -> new DistinctAddresses(budget, temp))));
    return slots;
  }

  private static Slot[] shown(Check.Whose whose, Slot[] slots) {
    return Stream.of(slots)
        .filter(slot -> slot.check.whose() == whose || slot.check.whose() == Check.Whose.BOTH)
        .toArray(Slot[]::new);
  }

  private CheckRun ended(Slot[] slots) {
    for (Slot slot : slots) {
      slot.check.endPass(slot.out);
    }
    return this;
  }

  private static Stage<CheckRun> overRequests(
      List<Check.Kind> kinds, Layout layout, Context context, @Nullable Predicate<Cursor> sieve) {
    return (out, budget, temp) ->
        new FoldWorker<>(layout, context) {
          private final CheckRun run = new CheckRun(kinds, context);
          private final Slot[] slots = run.slots(out, budget, temp);
          private final Slot[] forBots = shown(Check.Whose.BOTS, slots);
          private final Slot[] forBrowsers = shown(Check.Whose.BROWSERS, slots);
          private boolean botCame;

          @Override
          public @Nullable Predicate<Cursor> sieve() {
            return sieve;
          }

          @Override
          protected void take(Judged judged) {
            run.total.add(judged.request);
            if (isReported(judged)) {
              botCame |= judged.crawler != null;
              for (Slot slot : judged.crawler == null ? forBrowsers : forBots) {
                slot.check.add(judged, slot.out);
              }
            }
          }

          @Override
          protected void endUrl() {
            for (Slot slot : botCame ? slots : forBrowsers) {
              slot.check.endUrl(slot.out);
            }
            botCame = false;
          }

          @Override
          public CheckRun finish() {
            run.duplicates = duplicates;
            run.crowded = crowded;
            return run.ended(slots);
          }
        };
  }

  private static Stage<CheckRun> overRegrouped(List<Check.Kind> kinds, Context context) {
    return (out, budget, temp) ->
        new KeyWorker<>(new CheckRun(kinds, context)) {
          private final Slot[] slots = result.slots(out, budget, temp);

          @Override
          protected void readKey(Cursor first) {
            Slot slot = slots[Regrouping.checkOf(first)];
            Regrouping.Group group =
                new Regrouping.Group() {
                  private boolean more = true;

                  @Override
                  public Cursor record() {
                    return first;
                  }

                  @Override
                  public boolean next() {
                    more = more && nextOfKey();
                    return more;
                  }
                };
            slot.check.regrouped(group, slot.out);
            // A check may stop reading once it has seen enough.
            boolean more = true;
            while (more) {
              more = group.next();
            }
          }

          @Override
          public CheckRun finish() {
            return result.ended(slots);
          }
        };
  }
}
