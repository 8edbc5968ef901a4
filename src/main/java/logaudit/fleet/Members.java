package logaudit.fleet;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import logaudit.ingest.CallerRules;
import logaudit.judge.Context;
import logaudit.judge.Judged;
import logaudit.query.Sieve;
import org.jspecify.annotations.Nullable;

/** Tells which fleet a request belongs to. */
public final class Members implements Serializable {
  public static final int NONE = -1;

  private record Place(int fleet, Suspect suspect) implements Serializable {}

  /** Each fleet's groups, the busiest first. */
  private final List<List<Suspect>> fleets = new ArrayList<>();

  private final Map<Long, Place> byKind = new HashMap<>();
  private final Map<Long, Place> byHeader = new HashMap<>();
  private final List<Place> withPosters = new ArrayList<>();

  private final CallerRules rules;
  private final List<String> ids;

  Members(List<Suspect> suspects, CallerRules rules) {
    this.rules = rules;
    for (Suspect suspect : suspects) {
      int fleet =
          IntStream.range(0, fleets.size())
              .filter(at -> fleets.get(at).stream().anyMatch(suspect::actsWith))
              .findFirst()
              .orElse(fleets.size());
      if (fleet == fleets.size()) {
        fleets.add(new ArrayList<>());
      }
      fleets.get(fleet).add(suspect);
      Place place = new Place(fleet, suspect);
      (suspect.basis() == Fleet.Basis.URLS ? byKind : byHeader).put(suspect.key(), place);
      if (suspect.posters().length > 0) {
        withPosters.add(place);
      }
    }

    ids = IntStream.range(0, size()).mapToObj(fleet -> partIds(fleet).get(0)).toList();
  }

  public static Members none(Context context) {
    return new Members(List.of(), context.settings().callers());
  }

  /** The number of the request's fleet, or NONE. */
  public int fleetOf(Judged judged) {
    Place place = placeOf(judged);
    return place == null || holds(place.suspect.people(), judged) ? NONE : place.fleet;
  }

  /** The fleet on whose URLs or with whose header this caller passed a challenge, or NONE. */
  int passedAmong(Judged judged) {
    Place place = placeOf(judged);
    return place != null && holds(place.suspect.passed(), judged) ? place.fleet : NONE;
  }

  private @Nullable Place placeOf(Judged judged) {
    if (fleets.isEmpty() || !Signs.isCaller(judged, rules) || judged.loadedAsset()) {
      return null;
    }
    Place place = Signs.asksForPage(judged) ? byKind.get(Signs.kindOf(judged.url)) : null;
    place = place != null ? place : byHeader.get(judged.request.line.agentHash);
    for (int at = 0; place == null && at < withPosters.size(); at++) {
      place = holds(withPosters.get(at).suspect.posters(), judged) ? withPosters.get(at) : null;
    }
    return place;
  }

  private static boolean holds(long[] callers, Judged judged) {
    return Arrays.binarySearch(callers, Signs.callerOf(judged.request.line)) >= 0;
  }

  public int size() {
    return fleets.size();
  }

  /** Of its groups' ids the lowest, so that it stays when their sizes change. */
  public String id(int fleet) {
    return ids.get(fleet);
  }

  List<String> partIds(int fleet) {
    return fleets.get(fleet).stream().map(Suspect::id).sorted().toList();
  }

  List<Suspect> parts(int fleet) {
    return fleets.get(fleet);
  }

  /** Passes over the records that cannot be a fleet's. */
  public Sieve sieve() {
    Sieve sieve = new Sieve();
    byHeader.keySet().forEach(sieve::keepHeader);
    if (!byKind.isEmpty()) {
      sieve.keep(Sieve.Lines.BROWSERS_PAGES);
    }
    return withPosters.isEmpty() ? sieve : sieve.keep(Sieve.Lines.BROWSERS_FILES);
  }
}
