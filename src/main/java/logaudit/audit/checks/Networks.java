package logaudit.audit.checks;

import java.util.List;
import logaudit.audit.kit.Network;
import logaudit.audit.kit.NetworkNames;
import logaudit.audit.kit.Regrouping;
import logaudit.audit.kit.Results;
import logaudit.audit.kit.TextCheck;
import logaudit.audit.result.Breakdown;
import logaudit.base.Section;
import logaudit.crawler.Role;
import logaudit.judge.Judged;
import logaudit.judge.Standing;

/** The busiest networks of each scanner and impostor, whose names say nothing of who they are. */
public final class Networks extends TextCheck<Networks> {
  private static final long serialVersionUID = 1;
  private static final int KEPT = 5;

  private final NetworkNames names;

  public Networks(NetworkNames names) {
    super(KEPT);
    this.names = names;
  }

  private static boolean isNameless(Standing caller) {
    return caller.role() == Role.SCANNER || caller.impostor();
  }

  @Override
  public void add(Judged judged, Regrouping out) {
    if (isNameless(judged) && judged.hidden == Judged.Hidden.NO) {
      Network.count(judged.request.line, texts, judged.row(), out);
    }
  }

  @Override
  public void report(Results results) {
    results
        .entries()
        .forEach(
            (row, entry) -> {
              if (isNameless(entry)) {
                List<Network> networks = names.of(texts.top(row), entry.bytes() != null);
                results.add(
                    row,
                    new Breakdown(
                        "networks", networks, Section.folded("", Network.hits(networks))));
              }
            });
  }
}
