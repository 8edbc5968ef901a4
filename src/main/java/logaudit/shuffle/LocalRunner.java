package logaudit.shuffle;

import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import logaudit.base.Mergeable;
import logaudit.base.UserError;

/** Runs the passes on this machine's threads. Closing it removes what was spilled. */
public final class LocalRunner implements Runner, AutoCloseable {
  /** Below this, a second thread costs more than it saves. */
  private static final long BYTES_PER_THREAD = 1 << 19;

  private final Budget budget;
  private final TempFolder temp;
  private final Progress progress;
  private final AtomicLong unspent;
  private volatile boolean failed;

  /** Each thread's buffers, kept from pass to pass unless memory runs short. */
  private final Queue<SoftReference<Buffers>> idle = new ConcurrentLinkedQueue<>();

  private record Buffers(RecordWriter writer, Sorter sorter) {}

  public LocalRunner(Budget budget, Path tempParent, Progress progress) {
    this.budget = budget;
    this.temp = new TempFolder(tempParent);
    this.progress = progress;
    unspent = new AtomicLong(budget.heldBytes());
  }

  @Override
  public <R extends Mergeable<R>> Output<R> read(Feed<R> feed) {
    long[] sizes = feed.sizes();
    boolean sized = Arrays.stream(sizes).allMatch(size -> size >= 0);
    progress.begin("Reading", sized ? Arrays.stream(sizes).sum() : -1);
    Partitions output = new Partitions(unspent, temp);
    Feed.Open<R> inputs = feed.open(progress);
    R summary =
        inParallel(
            budget.threads(),
            () -> writing(output, buffers -> inputs.read(buffers.writer, () -> failed)));
    return new Output<>(summary, output);
  }

  @Override
  public <R extends Mergeable<R>> Output<R> run(Records input, BitSet partitions, Stage<R> stage) {
    Partitions stored = (Partitions) input;
    long[] sizes = new long[Cursor.PARTITIONS];
    partitions.stream().forEach(partition -> sizes[partition] = stored.size(partition));
    long total = Arrays.stream(sizes).sum();
    progress.begin("Auditing", total);
    // The largest go first, so that the threads finish together.
    List<Integer> order = new ArrayList<>();
    partitions.stream().filter(partition -> sizes[partition] > 0).forEach(order::add);
    order.sort(Comparator.comparingLong(partition -> -sizes[partition]));
    AtomicInteger next = new AtomicInteger();
    Partitions output = new Partitions(unspent, temp);
    long worthwhile = 1 + total / Math.min(BYTES_PER_THREAD, budget.sortBytes());
    R summary =
        inParallel(
            (int) Math.min(budget.threads(), worthwhile),
            () ->
                writing(
                    output,
                    buffers -> {
                      Stage.Worker<R> worker = stage.start(buffers.writer, budget, temp);
                      for (int at; !failed && (at = next.getAndIncrement()) < order.size(); ) {
                        buffers.sorter.expect(sizes[order.get(at)]);
                        buffers.sorter.sort(stored.blocks(order.get(at)).iterator(), worker);
                        progress.advance(sizes[order.get(at)]);
                      }
                      return worker.finish();
                    }));
    return new Output<>(summary, output);
  }

  private <R> R writing(Partitions output, Function<Buffers, R> work) {
    Buffers buffers =
        Optional.ofNullable(idle.poll())
            .map(SoftReference::get)
            .orElseGet(
                () ->
                    new Buffers(
                        new RecordWriter(output.sink(), budget.blockBytes()),
                        new Sorter(budget, temp)));
    buffers.writer.reusedFor(output.sink());
    R result = work.apply(buffers);
    buffers.writer.flush();
    idle.add(new SoftReference<>(buffers));
    return result;
  }

  private <R extends Mergeable<R>> R inParallel(int threads, Supplier<R> work) {
    List<FutureTask<R>> tasks = new ArrayList<>();
    for (int thread = 0; thread < threads; thread++) {
      tasks.add(new FutureTask<>(() -> stoppingOthersOnFailure(work)));
      if (thread > 0) {
        Thread worker = new Thread(tasks.get(thread), "logaudit-" + thread);
        worker.setDaemon(true);
        worker.start();
      }
    }
    tasks.get(0).run();
    try {
      R merged = tasks.get(0).get();
      for (Future<R> task : tasks.subList(1, threads)) {
        merged.merge(task.get());
      }
      return merged;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UserError("the run was interrupted.", e);
    }
  }

  private <R> R stoppingOthersOnFailure(Supplier<R> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      failed = true;
      throw e;
    }
  }

  @Override
  public void close() {
    temp.close();
  }
}
