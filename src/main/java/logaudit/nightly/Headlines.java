package logaudit.nightly;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import logaudit.base.Words;
import logaudit.nightly.store.Alerts;

/** One run's alerts of one kind. Anyone can invent crawler names, so only the worst are named. */
final class Headlines {
  private static final int MAX_NAMED = 20;

  private record Item(long weight, String topic, String text) {}

  private final String noun;
  private final List<Item> items = new ArrayList<>();

  Headlines(String noun) {
    this.noun = noun;
  }

  void add(long weight, String topic, String text) {
    items.add(new Item(weight, topic, text));
  }

  void raise(Alerts alerts) {
    items.sort(Comparator.comparingLong(Item::weight).reversed());
    items.stream().limit(MAX_NAMED).forEach(item -> alerts.raise(item.topic, item.text));
    if (items.size() > MAX_NAMED) {
      alerts.raise(
          "more " + items.get(MAX_NAMED).topic,
          "And " + Words.count(items.size() - MAX_NAMED, "more " + noun) + ".");
    }
  }
}
