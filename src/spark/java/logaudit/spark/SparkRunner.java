package logaudit.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import logaudit.base.Mergeable;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.Feed;
import logaudit.shuffle.Runner;
import logaudit.shuffle.Stage;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.PartitionPruningRDD;
import scala.Function1;
import scala.Tuple2;

/**
 * Runs each pass as one shuffle. A task's blocks go to the engine's partitions and its summary to a
 * spare one behind them. So one reading gives both, and Spark counts a retried task once.
 */
final class SparkRunner implements Runner {
  /** Opening a file in an object store takes about as long as reading this much. */
  private static final long OPENING_BYTES = 1 << 20;

  private final JavaSparkContext spark;
  private final long partBytes;

  private static final class Shuffled implements Records {
    final JavaPairRDD<Integer, Serializable> blocks;
    final long[] sizes;

    Shuffled(JavaPairRDD<Integer, Serializable> blocks, long[] sizes) {
      this.blocks = blocks;
      this.sizes = sizes;
    }

    @Override
    public boolean isEmpty() {
      return Arrays.stream(sizes).allMatch(size -> size == 0);
    }

    @Override
    public void discard() {
      // They stay: Spark rebuilds from them what a lost executor held of later passes.
    }
  }

  SparkRunner(JavaSparkContext spark, long partBytes) {
    this.spark = spark;
    this.partBytes = partBytes;
  }

  @Override
  public <R extends Mergeable<R>> Output<R> read(Feed<R> feed) {
    long[] sizes = feed.sizes();
    List<Feed<R>> parts = new ArrayList<>();
    for (int next = 0; next < sizes.length; ) {
      int first = next;
      long bytes = 0;
      do {
        bytes += sizes[next++] + OPENING_BYTES;
      } while (next < sizes.length && bytes + sizes[next] <= partBytes);
      parts.add(feed.part(first, next));
    }
    return pass(spark.parallelize(parts, parts.size()), (task, one) -> task.read(one.next()));
  }

  @Override
  public <R extends Mergeable<R>> Output<R> run(Records input, BitSet partitions, Stage<R> stage) {
    Shuffled stored = (Shuffled) input;
    BitSet filled = new BitSet();
    partitions.stream().filter(partition -> stored.sizes[partition] > 0).forEach(filled::set);
    long bytes = filled.stream().mapToLong(partition -> stored.sizes[partition]).sum();
    long tasks = Math.max(spark.defaultParallelism(), bytes / partBytes);
    JavaRDD<Tuple2<Integer, Serializable>> blocks =
        filled.isEmpty()
            ? spark.parallelize(List.of(), 1)
            : only(stored.blocks, filled).coalesce((int) Math.min(tasks, Cursor.PARTITIONS));
    return pass(blocks, (task, some) -> task.run(some, stage));
  }

  private static <T, R extends Mergeable<R>> Output<R> pass(
      JavaRDD<T> input, Function2<ExecutorTask, Iterator<T>, R> work) {
    int spare = (int) Math.ceil(Math.sqrt(input.getNumPartitions()));
    // An Integer is its own hash, so each key gets the partition with its number.
    JavaPairRDD<Integer, Serializable> shuffled =
        input
            .mapPartitionsToPair(
                some -> {
                  ExecutorTask task = new ExecutorTask();
                  int key = Cursor.PARTITIONS + TaskContext.getPartitionId() % spare;
                  return task.output(work.call(task, some), key);
                })
            .partitionBy(new HashPartitioner(Cursor.PARTITIONS + spare));
    BitSet spares = new BitSet();
    spares.set(Cursor.PARTITIONS, Cursor.PARTITIONS + spare);
    @SuppressWarnings("unchecked") // Nothing else is sent to the spare partitions.
    TaskResult<R> whole =
        only(shuffled, spares)
            .map(entry -> (TaskResult<R>) entry._2())
            .treeReduce(TaskResult::plus);
    return new Output<>(whole.summary, new Shuffled(shuffled, whole.sizes));
  }

  private static JavaRDD<Tuple2<Integer, Serializable>> only(
      JavaPairRDD<Integer, Serializable> all, BitSet partitions) {
    var chosen =
        (Function1<Object, Object> & Serializable) index -> partitions.get((Integer) index);
    return PartitionPruningRDD.create(all.rdd(), chosen).toJavaRDD();
  }
}
