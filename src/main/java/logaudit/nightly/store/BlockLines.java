package logaudit.nightly.store;

import java.util.HashSet;
import java.util.Set;
import logaudit.log.line.LineSink;
import logaudit.log.line.LogLine;
import logaudit.log.line.Unreadable;
import logaudit.robots.RobotsPath;
import org.jspecify.annotations.Nullable;

/** The lines of one block as they are gathered, with the times by which the block is found. */
public final class BlockLines implements LineSink {
  final LineCodec all = new LineCodec();
  final LineCodec robots = new LineCodec();
  final Set<Long> quarters = new HashSet<>();
  final @Nullable Long timeBefore;
  long firstLine;
  private @Nullable Long lastTime;

  /** {@code timeBefore} is that of the file's previous readable line, if it has one. */
  public BlockLines(@Nullable Long timeBefore) {
    this.timeBefore = timeBefore;
    lastTime = timeBefore;
  }

  public int size() {
    return all.size();
  }

  public Set<Long> quarters() {
    return quarters;
  }

  static boolean isRobotsFetch(LogLine line) {
    return RobotsPath.is(line.target.bytes, line.target.from, line.target.to);
  }

  @Override
  public void line(LogLine line) {
    lastTime = line.time;
    begin(line.number);
    all.line(line);
    if (isRobotsFetch(line)) {
      robots.line(line);
    }
  }

  @Override
  public void unreadable(long number, Unreadable reason) {
    begin(number);
    all.unreadable(number, reason);
  }

  private void begin(long number) {
    firstLine = size() == 0 ? number : firstLine;
    if (lastTime != null) {
      quarters.add(Blocks.quarterOf(lastTime));
    }
  }
}
