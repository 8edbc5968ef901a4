package logaudit.spark;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import logaudit.base.Mergeable;
import logaudit.engine.Block;
import logaudit.engine.Budget;
import logaudit.engine.Intake;
import logaudit.engine.RecordWriter;
import logaudit.engine.Sorter;
import logaudit.engine.Stage;
import logaudit.engine.Survey;
import logaudit.engine.TempFolder;
import logaudit.log.LineSink;
import logaudit.log.LogReader;
import logaudit.log.LogSource;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One task's share of a pass, on an executor. */
final class Share {
  private static final Budget BUDGET = Budget.of(1);

  private final Path folder = Path.of(Utils.getLocalDir(SparkEnv.get().conf()));
  private final Spool spool = new Spool(folder);
  private final RecordWriter out = new RecordWriter(spool, BUDGET.blockBytes());

  /** A run of sources, and the index of the first among all. */
  record Sources(int first, List<LogSource> list) implements Serializable {}

  Share() {
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> spool.close());
  }

  Survey read(Sources sources, Intake.Plan plan) {
    Intake intake = new Intake(plan, out);
    int index = sources.first();
    for (LogSource source : sources.list()) {
      try (LogReader reader = new OneBatch(source.open())) {
        intake.readBatch(index, reader);
        intake.endSource(index++, reader.summary());
      }
    }
    return intake.finish();
  }

  /** The blocks come one partition after another. */
  <R extends Mergeable<R>> R run(Iterator<Tuple2<Integer, Serializable>> blocks, Stage<R> stage) {
    try (TempFolder temp = new TempFolder(folder)) {
      Stage.Worker<R> worker = stage.start(out, BUDGET, temp);
      Sorter sorter = new Sorter(BUDGET, temp);
      for (PartitionBlocks partition = new PartitionBlocks(blocks); partition.nextPartition(); ) {
        sorter.sort(partition, worker::read);
      }
      return worker.finish();
    }
  }

  /** The blocks that were written, then their {@link Outcome} under the given key. */
  <R extends Mergeable<R>> Iterator<Tuple2<Integer, Serializable>> output(R summary, int key) {
    out.flush();
    var outcome = new Tuple2<Integer, Serializable>(key, new Outcome<>(summary, spool.sizes()));
    return spool.blocksAnd(outcome);
  }

  /**
   * Reads a whole source as one batch. With --since the survey keeps an entry for each batch, and
   * it goes to the driver.
   */
  private record OneBatch(LogReader reader) implements LogReader {
    @Override
    public boolean readBatch(LineSink sink) {
      while (reader.readBatch(sink)) {
        TaskContext.get().killTaskIfInterrupted();
      }
      return false;
    }

    @Override
    public long bytesRead() {
      return reader.bytesRead();
    }

    @Override
    public Summary summary() {
      return reader.summary();
    }

    @Override
    public void close() {
      reader.close();
    }
  }

  private static final class PartitionBlocks implements Iterator<Block> {
    private final Iterator<Tuple2<Integer, Serializable>> blocks;
    private @Nullable Tuple2<Integer, Serializable> ahead;
    private int partition;

    PartitionBlocks(Iterator<Tuple2<Integer, Serializable>> blocks) {
      this.blocks = blocks;
      ahead = blocks.hasNext() ? blocks.next() : null;
    }

    boolean nextPartition() {
      if (ahead != null) {
        partition = ahead._1();
      }
      return ahead != null;
    }

    @Override
    public boolean hasNext() {
      return ahead != null && ahead._1() == partition;
    }

    @Override
    public Block next() {
      if (ahead == null) {
        throw new NoSuchElementException();
      }
      Block block = Block.of((byte[]) ahead._2());
      ahead = blocks.hasNext() ? blocks.next() : null;
      return block;
    }
  }
}
