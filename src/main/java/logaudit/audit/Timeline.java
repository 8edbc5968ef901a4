package logaudit.audit;

import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import logaudit.audit.result.Report;
import logaudit.audit.result.Windows;
import logaudit.base.TimeRange;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.shuffle.AddressCounter;

/** Follows one crawler's requests through the windows, and counts its addresses. */
final class Timeline {
  static final int COUNTERS = 3;

  /** More windows than this for one crawler would make a report that nobody can open. */
  private static final int MAX_WINDOWS = 100_000;

  private final Windows windows;
  private final AddressCounter addresses;
  private final AddressCounter violatingAddresses;
  private final AddressCounter windowAddresses;
  private final List<Report.Window> finished = new ArrayList<>();

  private TimeRange window = new TimeRange(Long.MIN_VALUE, Long.MIN_VALUE);
  private long requests;
  private long violations;

  /** What one crawler's requests showed. */
  record Result(
      int row,
      long addresses,
      long violatingAddresses,
      Report.Pace pace,
      List<Report.Window> windows)
      implements Serializable {}

  /** {@code counters} are three empty ones, which it leaves empty. */
  Timeline(Windows windows, List<AddressCounter> counters) {
    this.windows = windows;
    addresses = counters.get(0);
    violatingAddresses = counters.get(1);
    windowAddresses = counters.get(2);
  }

  /** Turns to this time's window. Times must come in order. */
  void advanceTo(long time) {
    if (time >= window.to()) {
      closeWindow();
      window = windows.around(time);
    }
  }

  void add(boolean violation) {
    requests++;
    violations += violation ? 1 : 0;
  }

  /** The client of the request just added, unless only a proxy's address is known. */
  void addClient(long high, long low, boolean violation) {
    addresses.add(high, low);
    windowAddresses.add(high, low);
    if (violation) {
      violatingAddresses.add(high, low);
    }
  }

  private void closeWindow() {
    if (requests == 0) {
      return;
    }
    if (finished.size() == MAX_WINDOWS) {
      throw new UserError(
          "that makes over " + Words.count(MAX_WINDOWS, "window") + ". Give a longer --window.");
    }
    Instant start = Instant.ofEpochMilli(window.from());
    finished.add(new Report.Window(start, requests, windowAddresses.drain(), violations));
    requests = 0;
    violations = 0;
  }

  Result finish(int row, Report.Pace pace) {
    closeWindow();
    return new Result(row, addresses.drain(), violatingAddresses.drain(), pace, finished);
  }
}
