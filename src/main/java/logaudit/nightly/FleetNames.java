package logaudit.nightly;

import java.util.Map;
import java.util.Objects;
import logaudit.fleet.Fleet;
import logaudit.nightly.store.Alerts;

/**
 * Gives a fleet one name over all its days. Its id is that of its busiest group, which may be
 * another one tomorrow, so it keeps the name of the first fleet with which it shares a group.
 */
record FleetNames(Alerts memory) {
  /** In the memory of announcements: the name of the fleet that a group belongs to. */
  private static final String PART = "fleet part";

  String of(Fleet fleet) {
    Map<String, String> known = memory.announced(PART);
    String name =
        fleet.parts().stream()
            .map(known::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(fleet.id());
    fleet.parts().stream()
        .filter(part -> !known.containsKey(part))
        .forEach(part -> memory.remember(PART, part, name));
    return name;
  }
}
