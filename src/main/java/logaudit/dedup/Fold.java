package logaudit.dedup;

import logaudit.dedup.Line.Role;
import org.jspecify.annotations.Nullable;

/** Turns batches of lines into requests. The outcome depends on the batch and the lanes alone. */
public final class Fold {
  /** A copy can follow an attempt that follows another, so later lines reach back twice. */
  private static final long SETTLED_AFTER = 2 * Batch.REACH + Batch.NEAR;

  /** Takes the fold's results. */
  public interface Sink {
    void request(Request request);

    /** A line that an earlier file also holds. */
    void duplicate(Line line);
  }

  private final boolean merge;
  private final Overlaps overlaps;
  private final Sink sink;
  private final MatchQueues waiting = new MatchQueues();
  private final RepeatedEntries repeats = new RepeatedEntries(waiting);
  private final Subrequests subrequests = new Subrequests(waiting);
  private final Copies copies = new Copies(waiting);
  private final Fallbacks fallbacks = new Fallbacks(waiting);
  private final Request request = new Request();

  /** Without {@code merge}, each line is a request. */
  public Fold(boolean merge, Overlaps overlaps, Sink sink) {
    this.merge = merge;
    this.overlaps = overlaps;
    this.sink = sink;
  }

  /** Emits all of a batch that no more lines will join, and empties it. */
  public void finish(Batch batch) {
    Line first = batch.lines[0];
    Line last = batch.lines[batch.size - 1];
    boolean outerIsLast = last.lane.rank() < first.lane.rank();
    Line outer = outerIsLast ? last : first;
    if (batch.size == 1) {
      first.reset();
      Copies.standAlone(first);
      emit(first);
    } else if (batch.size == 2
        && merge
        && copies.settlePlainPair(outer, outerIsLast ? first : last)) {
      emit(outer);
    } else {
      resolve(batch);
      for (int at = 0; at < batch.size; at++) {
        emit(batch.lines[at]);
      }
    }
    batch.clear();
  }

  /**
   * Emits the older requests of a full batch, and leaves the rest to be folded with what follows.
   *
   * @return false if the lines came so thick that some were emitted before they had settled
   */
  public boolean makeRoom(Batch batch) {
    resolve(batch);
    long settled = batch.lines[batch.size - 1].start - SETTLED_AFTER;
    Line middle = batch.lines[batch.size / 2];
    for (int at = 0; at < batch.size; at++) {
      Line line = batch.lines[at];
      if (line.role == Role.DUPLICATE ? at < batch.size / 2 : beginsBefore(line, middle)) {
        emit(line);
        for (Line source = line; source != null; source = source.nextSource) {
          source.done = true;
        }
      }
    }
    boolean exact = !merge || middle.start < settled;
    batch.dropDone();
    return exact;
  }

  private static boolean beginsBefore(Line line, Line cut) {
    if (line.role != Role.ATTEMPT) {
      return false;
    }
    for (Line source = line; source != null; source = source.nextSource) {
      if (source.start < cut.start
          || (source.start == cut.start && source.position < cut.position)) {
        return true;
      }
    }
    return false;
  }

  private void emit(Line line) {
    if (line.role == Role.ATTEMPT) {
      request.gather(line);
      sink.request(request);
    } else if (line.role == Role.DUPLICATE) {
      sink.duplicate(line);
    }
  }

  private void resolve(Batch batch) {
    boolean anyRepeats = false;
    boolean anySubrequests = false;
    for (int at = 0; at < batch.size; at++) {
      batch.lines[at].reset();
      anyRepeats |= RepeatedEntries.mayBeOne(batch.lines[at]);
      anySubrequests |= batch.lines[at].lane.role().subrequests().merges();
    }
    if (!merge) {
      for (int at = 0; at < batch.size; at++) {
        Copies.standAlone(batch.lines[at]);
      }
      return;
    }

    overlaps.markDuplicates(batch);
    if (anyRepeats) {
      repeats.fold(batch);
    }
    if (anySubrequests) {
      subrequests.fold(batch);
    }
    for (Lane lane = nextInnerLane(batch); lane != null; lane = nextInnerLane(batch)) {
      copies.resolve(batch, lane);
    }
    fallbacks.fold(batch);
  }

  /** The outermost lane whose open lines may be copies. Other open lines become attempts. */
  private static @Nullable Lane nextInnerLane(Batch batch) {
    Lane outermost = null;
    for (int at = 0; at < batch.size; at++) {
      Line line = batch.lines[at];
      if (line.role != Role.OPEN) {
        continue;
      }
      if (!line.lane.role().links().any()) {
        Copies.standAlone(line);
      } else if (outermost == null || line.lane.rank() < outermost.rank()) {
        outermost = line.lane;
      }
    }
    return outermost;
  }
}
