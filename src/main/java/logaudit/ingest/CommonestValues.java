package logaudit.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.List;
import logaudit.base.Hashes;
import logaudit.base.TopList;
import logaudit.dedup.Line;
import logaudit.shuffle.Cursor;
import logaudit.shuffle.KeyWorker;
import logaudit.shuffle.NoSummary;
import logaudit.shuffle.Runner;
import logaudit.shuffle.Stage;

/** Finds the commonest values of something exactly, however many values there are. */
public final class CommonestValues {
  /** Gives a line's value, or the empty string to leave the line out. */
  public interface Value extends Serializable {
    String of(Line line);
  }

  private CommonestValues() {}

  public static List<CountedText> commonest(
      Runner runner, Runner.Records lines, Layout layout, Value value, int limit) {
    Runner.Records values = runner.run(lines, byValue(layout, value)).records();
    List<CountedText> commonest = runner.run(values, count(limit)).summary().items();
    values.discard();
    return commonest;
  }

  private static Stage<NoSummary> byValue(Layout layout, Value value) {
    return (out, budget, temp) ->
        layout.forEachLine(
            (record, line) -> {
              byte[] text = value.of(line).getBytes(UTF_8);
              if (text.length > 0) {
                long key = Hashes.of(text, 0, text.length);
                out.begin(key, text.length, line.stamp, 0, Integer.BYTES + text.length);
                out.putText(text);
                out.end();
              }
            });
  }

  private static Stage<TopList<CountedText>> count(int limit) {
    return (out, budget, temp) ->
        new KeyWorker<>(new TopList<CountedText>(limit)) {
          @Override
          protected void readKey(Cursor record) {
            String text = record.readText();
            Span lines = countKey();
            result.offer(new CountedText(text, lines.records(), lines.first(), lines.last()));
          }
        };
  }
}
