package logaudit.judge;

import java.util.List;
import java.util.Optional;
import logaudit.base.Words;
import logaudit.ingest.Rejected;
import logaudit.log.line.Unreadable;

/** Tells when so much of the input was unreadable that no figure can be relied on. */
public final class UnreadInput {
  private static final int MUCH_ONE_IN = 10;

  private UnreadInput() {}

  /** What every result must say first, if much of the input could not be read. */
  public static Optional<String> warning(List<Rejected> all, long lines) {
    // Such a line was understood: it shows a client that sent no request, which anybody can do.
    long unread =
        all.stream()
            .filter(kind -> kind.reason() != Unreadable.NOT_A_REQUEST)
            .mapToLong(Rejected::lines)
            .sum();
    return unread * MUCH_ONE_IN <= lines
        ? Optional.empty()
        : Optional.of(
            "The figures are incomplete: "
                + Words.number(unread)
                + " of "
                + Words.count(lines, "line")
                + " could not be read (see logaudit inspect).");
  }
}
