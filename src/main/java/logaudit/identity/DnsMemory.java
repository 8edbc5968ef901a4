package logaudit.identity;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import logaudit.base.Address;
import logaudit.base.UserError;
import logaudit.base.csv.CsvRow;
import logaudit.base.csv.CsvTable;

/** DNS answers from earlier runs, in dns.csv of the cache folder. */
final class DnsMemory {
  private static final Duration KEEP_CONFIRMED = Duration.ofDays(7);
  private static final Duration KEEP_DENIED = Duration.ofDays(1);
  private static final int MAX_ANSWERS = 2 * Verifier.MAX_CALLERS;

  private record Question(String scope, String address) {}

  private record Answer(List<String> hosts, long expires) {}

  private final CacheFolder cache;
  private final Path file;
  private final String scope;
  private final Instant now;
  private final Map<Question, Answer> answers = new HashMap<>();

  /**
   * @param asked the server and domains that were asked; an answer stands only for the same ones
   */
  DnsMemory(CacheFolder cache, String asked, Instant now) {
    this.cache = cache;
    this.file = cache.path().resolve("dns.csv");
    this.scope = Integer.toHexString(asked.hashCode());
    this.now = now;
    try (InputStream in = Files.newInputStream(file)) {
      Optional<CsvTable> table = CsvTable.open(in, file.toString(), row -> row.has("expires"));
      if (table.isPresent()) {
        table.get().forEachRow(this::load);
      }
    } catch (IOException | UserError | NumberFormatException missingOrDamaged) {
      answers.clear();
    }
  }

  private void load(CsvRow row) {
    long expires = Long.parseLong(row.get("expires"));
    String hosts = row.get("hosts");
    if (expires > now.getEpochSecond()) {
      answers.put(
          new Question(row.get("scope"), row.get("address")),
          new Answer(hosts.isEmpty() ? List.of() : List.of(hosts.split(" ", -1)), expires));
    }
  }

  Optional<List<String>> recall(Address address) {
    return Optional.ofNullable(answers.get(new Question(scope, address.toString())))
        .map(Answer::hosts);
  }

  void remember(Map<Address, List<String>> found) {
    if (found.isEmpty()) {
      return;
    }
    found.forEach(
        (address, hosts) -> {
          long expires = now.plus(hosts.isEmpty() ? KEEP_DENIED : KEEP_CONFIRMED).getEpochSecond();
          answers.put(new Question(scope, address.toString()), new Answer(hosts, expires));
        });
    StringBuilder text = new StringBuilder("scope,address,hosts,expires\n");
    answers.entrySet().stream()
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().expires()))
        .limit(MAX_ANSWERS)
        .forEach(entry -> text.append(line(entry.getKey(), entry.getValue())));
    cache.replace(file, out -> out.append(text));
  }

  private static String line(Question question, Answer answer) {
    String hosts = String.join(" ", answer.hosts());
    return question.scope()
        + ","
        + question.address()
        + ",\""
        + hosts
        + "\","
        + answer.expires()
        + "\n";
  }
}
