package logaudit.nightly;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** What a day's pages take from other days: their neighbours, and the fetches of /robots.txt. */
record Surroundings(
    @Nullable LocalDate before, @Nullable LocalDate after, FetchEvidence.Digests fetches) {
  /** As the state keeps it. */
  String text() {
    return essentials() + fetches.ifForbidden();
  }

  /** Whether pages that were written in the stored surroundings are still right. */
  boolean match(String stored, boolean hasForbiddenRequests) {
    return hasForbiddenRequests ? stored.equals(text()) : stored.startsWith(essentials());
  }

  static boolean haveNeighbours(
      String stored, @Nullable LocalDate before, @Nullable LocalDate after) {
    return stored.startsWith(neighbours(before, after));
  }

  private String essentials() {
    return neighbours(before, after) + fetches.always() + " ";
  }

  private static String neighbours(@Nullable LocalDate before, @Nullable LocalDate after) {
    return before + " " + after + " ";
  }
}
