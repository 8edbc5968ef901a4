package logaudit.identity;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Overlaps jobs that mostly wait for the network. */
final class Workers {
  private Workers() {}

  /** Runs the job once for each distinct input, starting them in order. */
  static <K, V> Map<K, V> map(Collection<K> inputs, int threads, Function<K, V> job) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      Map<K, CompletableFuture<V>> running = new HashMap<>();
      for (K input : inputs) {
        running.computeIfAbsent(
            input, key -> CompletableFuture.supplyAsync(() -> job.apply(key), pool));
      }
      Map<K, V> results = new HashMap<>();
      running.forEach((input, result) -> results.put(input, result.join()));
      return results;
    } finally {
      pool.shutdownNow();
    }
  }
}
