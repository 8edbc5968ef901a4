package logaudit.dedup;

import logaudit.dedup.Line.Role;
import org.jspecify.annotations.Nullable;

/** Turns batches of lines into requests. The outcome depends on the batch and the lanes alone. */
public final class Fold {
  /** A copy can follow an attempt that follows another, so later lines reach back twice. */
  private static final long SETTLED_AFTER = 2 * Batch.REACH + Copies.NEAR;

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
    resolve(batch);
    for (int at = 0; at < batch.size; at++) {
      emit(batch.lines[at]);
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
    boolean ids = false;
    for (int at = 0; at < batch.size; at++) {
      batch.lines[at].reset();
      ids |= batch.lines[at].id != 0;
    }
    if (!merge || batch.size == 1) {
      for (int at = 0; at < batch.size; at++) {
        batch.lines[at].role = Role.ATTEMPT;
      }
      return;
    }
    overlaps.markDuplicates(batch);
    for (Lane lane = outermostOpenLane(batch); lane != null; lane = outermostOpenLane(batch)) {
      if (ids) {
        joinById(batch, lane);
      }
      if (lane.role().inner()) {
        copies.resolve(batch, lane);
      } else {
        promote(batch, lane);
      }
    }
    fallbacks.fold(batch);
  }

  private static @Nullable Lane outermostOpenLane(Batch batch) {
    Lane outermost = null;
    for (int at = 0; at < batch.size; at++) {
      Line line = batch.lines[at];
      if (line.role == Role.OPEN && (outermost == null || line.lane.rank() < outermost.rank())) {
        outermost = line.lane;
      }
    }
    return outermost;
  }

  private static void promote(Batch batch, Lane lane) {
    for (int at = 0; at < batch.size; at++) {
      Line line = batch.lines[at];
      if (line.role == Role.OPEN && line.lane.is(lane)) {
        line.role = Role.ATTEMPT;
      }
    }
  }

  /** Gives each line of the lane to the outermost line that has its id. */
  private void joinById(Batch batch, Lane lane) {
    waiting.reset(batch.size);
    for (int at = 0; at < batch.size; at++) {
      Line line = batch.lines[at];
      if (line.id != 0 && line.role == Role.ATTEMPT) {
        waiting.add(line.id, line);
      }
    }
    for (int at = 0; at < batch.size; at++) {
      Line line = batch.lines[at];
      if (line.id == 0 || line.role != Role.OPEN || !line.lane.is(lane)) {
        continue;
      }
      Line owner =
          waiting.take(line.id, line.start - Batch.REACH, Long.MAX_VALUE, line, Fold::mayShareId);
      if (owner != null) {
        owner.absorb(line, Role.COPY);
        owner.lastCopyFrom = lane.rank();
      }
      waiting.add(line.id, owner != null ? owner : line);
    }
  }

  // Some servers log whatever id the client sends, and a client may send the same one again.
  private static boolean mayShareId(Line owner, Line line) {
    return !owner.lane.is(line.lane)
        || (owner.client == line.client && line.start - owner.start <= Copies.NEAR);
  }
}
