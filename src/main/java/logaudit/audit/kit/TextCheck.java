package logaudit.audit.kit;

/** A check that finds its busiest texts with a {@link TopTexts}, which needs a pass of its own. */
public abstract class TextCheck<C extends TextCheck<C>> implements Check<C> {
  private static final long serialVersionUID = 1;

  protected final TopTexts texts;

  protected TextCheck(int kept) {
    texts = new TopTexts(kept);
  }

  @Override
  public final void endPass(Regrouping out) {
    texts.endPass(out);
  }

  @Override
  public void regrouped(Regrouping.Group records, Regrouping out) {
    texts.regrouped(records);
  }

  @Override
  public void merge(C other) {
    texts.merge(other.texts);
  }
}
