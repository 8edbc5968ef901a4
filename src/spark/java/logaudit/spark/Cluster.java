package logaudit.spark;

import java.util.List;
import java.util.function.BiFunction;
import logaudit.base.UserError;
import logaudit.log.LogSettings;
import logaudit.log.line.LogSource;
import logaudit.shuffle.Runner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;

/** A Spark application from start to stop. */
public final class Cluster {
  private static final String PART_SIZE = "spark.logaudit.partSize";

  private Cluster() {}

  /**
   * Finds the logs, and gives them to {@code work} with a runner. A task's failure comes as the
   * cause of a SparkException, which Scala does not declare.
   */
  public static <T> T run(
      List<String> logs, LogSettings settings, BiFunction<Runner, List<LogSource>, T> work) {
    SparkConf conf = conf();
    long partBytes = partBytes(conf);
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      List<HadoopFile> files = HadoopFiles.find(logs, settings, spark);
      return work.apply(
          new SparkRunner(spark, partBytes), FileContent.sources(files, partBytes, spark));
    }
  }

  private static SparkConf conf() {
    SparkConf conf =
        new SparkConf()
            // Summaries are Serializable, which is not what Kryo goes by.
            .set("spark.serializer", JavaSerializer.class.getName())
            // Every task needs blocks from everywhere, and preferences would group them unevenly.
            .setIfMissing("spark.shuffle.reduceLocality.enabled", "false");
    if (conf.get("spark.master", "").startsWith("local")) {
      conf.setIfMissing("spark.driver.host", "127.0.0.1").setIfMissing("spark.ui.enabled", "false");
    }
    return conf;
  }

  private static long partBytes(SparkConf conf) {
    String remedy = PART_SIZE + " must be a size of 1k or more, such as 128m.";
    try {
      long bytes = conf.getSizeAsBytes(PART_SIZE, "128m");
      if (bytes < 1 << 10) {
        throw new UserError(remedy);
      }
      return bytes;
    } catch (NumberFormatException e) {
      throw new UserError(remedy, e);
    }
  }
}
