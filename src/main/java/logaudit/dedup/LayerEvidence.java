package logaudit.dedup;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import logaudit.base.Mergeable;
import logaudit.log.line.LogLine.Protocol;

/**
 * Learns which lanes are inner layers, from what lies within two seconds of each client's first
 * line. Taking only the first keeps one busy poller from speaking for a whole lane.
 */
public final class LayerEvidence implements Mergeable<LayerEvidence> {
  private static final long serialVersionUID = 1;
  private static final int ENOUGH = 5;

  /** Each sample scans its neighbours, so this keeps a hot URL linear. */
  private static final int MAX_SAMPLES_PER_BATCH = 64;

  private final Overlaps overlaps;
  private final Counts[] byRank;
  private final int outermostDepth;
  private long sample;

  public LayerEvidence(Lanes lanes, Overlaps overlaps) {
    this.overlaps = overlaps;
    outermostDepth = lanes.all().isEmpty() ? 0 : lanes.all().get(0).depth();
    byRank = new Counts[lanes.all().size()];
    Arrays.setAll(byRank, rank -> new Counts());
  }

  public void add(Batch batch) {
    for (int at = 0; at < batch.size; at++) {
      batch.lines[at].reset();
    }
    overlaps.markDuplicates(batch);
    int stride = 1 + (batch.size - 1) / MAX_SAMPLES_PER_BATCH;
    for (int at = 0; at < batch.size; at += stride) {
      if (batch.lines[at].role != Line.Role.DUPLICATE && isClientsFirst(batch, at)) {
        study(batch, at);
      }
    }
  }

  private static boolean isClientsFirst(Batch batch, int index) {
    Line line = batch.lines[index];
    for (int at = index - 1; at >= 0; at--) {
      if (batch.lines[at].client == line.client && batch.lines[at].lane.is(line.lane)) {
        return false;
      }
    }
    return true;
  }

  private void study(Batch batch, int index) {
    Line line = batch.lines[index];
    Counts counts = byRank[line.lane.rank()];
    counts.sampled++;
    sample++;
    // A lane with signs of a proxy needs less proof, so a slow response or a wrong clock may do.
    long reach = line.lane.depth() > outermostDepth ? Batch.REACH : Copies.NEAR;
    int from = index;
    while (from > 0 && line.start - batch.lines[from - 1].start <= reach) {
      from--;
    }
    Neighbours near = new Neighbours();
    for (int at = from; at < batch.size && batch.lines[at].start - line.start <= reach; at++) {
      Line other = batch.lines[at];
      if (at == index || other.role == Line.Role.DUPLICATE) {
        continue;
      }
      if (Math.abs(other.start - line.start) <= Copies.NEAR) {
        compare(line, other, near);
      } else if (other.lane.depth() < line.lane.depth()) {
        near.copiesOtherWriter |= mayCopy(other, line);
      }
    }
    counts.copies += near.copiesOuter ? 1 : 0;
    counts.copiesOtherWriter += near.copiesOtherWriter ? 1 : 0;
    counts.maskedCopies += near.copiesIfMasked && !near.copiesOuter ? 1 : 0;
    counts.withTwins += near.twins > 0 ? 1 : 0;
    counts.withOneTwin += near.twins == 1 ? 1 : 0;
  }

  private void compare(Line line, Line other, Neighbours near) {
    int rank = line.lane.rank();
    int otherRank = other.lane.rank();
    boolean sameId = line.id != 0 && line.id == other.id;
    if (sameId && rank != otherRank) {
      byRank[rank].sharesIds = true;
      byRank[otherRank].sharesIds = true;
    }
    if (otherRank < rank) {
      if (sameId || mayCopy(other, line)) {
        near.copiesOuter = true;
        near.copiesOtherWriter |= other.lane.writer() != line.lane.writer();
      } else if (other.lane.tier().compareTo(line.lane.tier()) < 0
          || (line.lane.isProxied() && !other.lane.isProxied() && sameClient(other, line))) {
        near.copiesIfMasked |= Likeness.any(other, line);
      }
    } else if (otherRank > rank) {
      Counts inner = byRank[otherRank];
      if (inner.lastSample != sample && mayCopy(line, other)) {
        inner.lastSample = sample;
        inner.holdsCopiesOf.merge(rank, 1L, Long::sum);
      }
    } else if (!line.clientUnknown && Likeness.SAME.key(line) == Likeness.SAME.key(other)) {
      near.twins += mayCopy(line, other) ? 1 : 0;
    }
  }

  private static boolean sameClient(Line outer, Line inner) {
    return inner.client == outer.client || inner.clientUnknown || inner.forwarded == outer.client;
  }

  private static boolean mayCopy(Line outer, Line inner) {
    return sameClient(outer, inner)
        && Likeness.any(outer, inner)
        && Likeness.hostsAgree(outer, inner)
        && !Likeness.idsDiffer(outer, inner);
  }

  @Override
  public void merge(LayerEvidence other) {
    for (int rank = 0; rank < byRank.length; rank++) {
      byRank[rank].add(other.byRank[rank]);
    }
  }

  /** The same lanes, each with its role. */
  public Lanes conclude(Lanes lanes) {
    return lanes.withRoles(this::roleOf);
  }

  private Lane.Role roleOf(Lane lane) {
    Counts counts = byRank[lane.rank()];
    boolean masked =
        counts.maskedCopies > counts.copies && 2 * counts.maskedCopies > counts.sampled;
    boolean doubled = most(counts.withOneTwin, counts.sampled);
    boolean proven =
        // Proxies speak HTTP/1.0 to their upstream by default, and almost no client does.
        lane.protocol() == Protocol.HTTP_1_0
            || lane.isMarkedInner()
            || doubled
            || most(counts.copies + (masked ? counts.maskedCopies : 0), counts.sampled)
            || counts.holdsCopiesOf.entrySet().stream()
                .anyMatch(outer -> most(outer.getValue(), byRank[outer.getKey()].sampled));
    // A log of three lines has no more evidence than this to give.
    boolean likely = masked || 2 * counts.copiesOtherWriter > counts.sampled;
    boolean inner = proven || likely;
    boolean twinned = counts.withTwins >= ENOUGH && 4 * counts.withTwins > counts.sampled;
    boolean shared = inner && (doubled || (twinned && lane.facesClients()));
    Set<Integer> copied = new HashSet<>(counts.holdsCopiesOf.keySet());
    copied.removeIf(
        outer ->
            2 * counts.holdsCopiesOf.getOrDefault(outer, 0L)
                <= Math.min(byRank[outer].sampled, counts.sampled));
    return new Lane.Role(
        inner, shared, masked, counts.sharesIds, inner && !proven && !lane.isProxied(), copied);
  }

  private static boolean most(long part, long whole) {
    return part >= ENOUGH && 2 * part > whole;
  }

  /** What lies around one sampled line. */
  private static final class Neighbours {
    boolean copiesOuter;
    boolean copiesOtherWriter;
    boolean copiesIfMasked;
    int twins;
  }

  /** Counts of one lane's sampled lines. */
  private static final class Counts implements Serializable {
    private static final long serialVersionUID = 1;

    long sampled;
    long copies;
    long copiesOtherWriter;
    long maskedCopies;
    long withTwins;
    long withOneTwin;
    boolean sharesIds;
    long lastSample;

    /** For each outer lane, how many of its sampled lines have a copy here. */
    final Map<Integer, Long> holdsCopiesOf = new HashMap<>();

    void add(Counts other) {
      sampled += other.sampled;
      copies += other.copies;
      copiesOtherWriter += other.copiesOtherWriter;
      maskedCopies += other.maskedCopies;
      withTwins += other.withTwins;
      withOneTwin += other.withOneTwin;
      sharesIds |= other.sharesIds;
      other.holdsCopiesOf.forEach((rank, count) -> holdsCopiesOf.merge(rank, count, Long::sum));
    }
  }
}
