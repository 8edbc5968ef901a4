package logaudit.shuffle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import logaudit.base.Mergeable;
import org.apache.commons.lang3.SerializationUtils;

/** Runs each pass as a cluster would: in several tasks, whose results travel as bytes. */
public final class TaskRunner implements Runner {
  private static final int TASKS = 3;

  private final Budget budget;
  private final TempFolder temp;
  private final Random order;

  private static final class Blocks implements Records {
    final Map<Integer, List<RecordBlock>> byPartition = new TreeMap<>();

    RecordWriter writer(Budget budget) {
      return new RecordWriter(
          (partition, words, from, length) ->
              byPartition
                  .computeIfAbsent(partition, unused -> new ArrayList<>())
                  .add(
                      new RecordBlock.Held(
                          Arrays.copyOfRange(words, from, from + length), 0, length)),
          budget.blockBytes());
    }

    @Override
    public void discard() {
      byPartition.clear();
    }

    @Override
    public boolean isEmpty() {
      return byPartition.isEmpty();
    }
  }

  public TaskRunner(Budget budget, TempFolder temp, Random order) {
    this.budget = budget;
    this.temp = temp;
    this.order = order;
  }

  @Override
  public <R extends Mergeable<R>> Output<R> read(Feed<R> feed) {
    return inTasks(
        feed.sizes().length,
        (task, out) -> feed.part(task, task + 1).open(Progress.SILENT).read(out, () -> false));
  }

  @Override
  public <R extends Mergeable<R>> Output<R> run(Records input, BitSet partitions, Stage<R> stage) {
    return inTasks(
        TASKS,
        (task, out) -> {
          Stage.Worker<R> worker = stage.start(out, budget, temp);
          ((Blocks) input)
              .byPartition.forEach(
                  (partition, blocks) -> {
                    if (partitions.get(partition) && partition % TASKS == task) {
                      new Sorter(budget, temp).sort(blocks.iterator(), worker);
                    }
                  });
          return worker.finish();
        });
  }

  private <R extends Mergeable<R>> Output<R> inTasks(
      int tasks, BiFunction<Integer, RecordWriter, R> work) {
    Blocks written = new Blocks();
    List<R> results = new ArrayList<>();
    for (int task = 0; task < tasks; task++) {
      RecordWriter out = written.writer(budget);
      results.add(SerializationUtils.clone(work.apply(task, out)));
      out.flush();
    }
    Collections.shuffle(results, order);
    results.subList(1, tasks).forEach(results.get(0)::merge);
    return new Output<>(results.get(0), written);
  }
}
