package logaudit.audit.kit;

import logaudit.judge.Judged;

/** A check that needs no request, because the report's totals hold all that it asks. */
public abstract class FromTotals implements Check<FromTotals> {
  private static final long serialVersionUID = 1;

  @Override
  public final Whose whose() {
    return Whose.NOBODY;
  }

  @Override
  public final void add(Judged judged, Regrouping out) {}

  @Override
  public final void merge(FromTotals other) {}
}
