package logaudit.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.List;
import logaudit.base.Hashes;
import logaudit.base.TopList;
import logaudit.dedup.Line;

/** Finds the commonest values of something exactly, however many values there are. */
final class Counting {
  /** Gives a line's value, or the empty string to leave the line out. */
  interface Value extends Serializable {
    String of(Line line);
  }

  private Counting() {}

  static List<Counted> commonest(
      Runner runner, Runner.Records lines, Layout layout, Value value, int limit) {
    Runner.Records values = runner.run(lines, byValue(layout, value)).records();
    List<Counted> commonest = runner.run(values, count(limit)).summary().items();
    values.discard();
    return commonest;
  }

  private static Stage<Nothing> byValue(Layout layout, Value value) {
    return (out, budget, temp) ->
        Nothing.forEachLine(
            layout,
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

  private static Stage<TopList<Counted>> count(int limit) {
    return (out, budget, temp) ->
        new KeyWorker<>(new TopList<Counted>(limit)) {
          @Override
          void readKey(Cursor record) {
            String text = record.readText();
            long first = record.time();
            long last;
            long lines = 0;
            do {
              last = record.time();
              lines++;
            } while (nextOfKey());
            result.offer(new Counted(text, lines, first, last));
          }
        };
  }
}
