package logaudit.query;

import java.io.Serializable;
import java.util.Objects;
import logaudit.base.Hashes;
import logaudit.ingest.Needs;
import logaudit.judge.Context;
import org.jspecify.annotations.Nullable;

/** A kind of {@link Query}, with what it needs and whose requests it is shown. */
public final class Question<Q extends Query> implements Serializable {
  public static final int ANY_SITE = -1;

  /** Whose requests. */
  public enum Whose {
    BOTS,
    BROWSERS,
    ALL
  }

  /** Makes an empty query. */
  public interface Factory<Q> extends Serializable {
    Q create(Context context);
  }

  public final String name;
  public final Whose whose;
  public final Factory<Q> factory;

  private Needs needs = Needs.NOTHING;
  private @Nullable Sieve sieve;
  private @Nullable String url;
  private boolean unfiltered;
  private int site = ANY_SITE;
  private transient @Nullable Q answer;

  /** It is shown the requests in the user's range, by browsers and by the chosen crawlers. */
  public Question(String name, Whose whose, Factory<Q> factory) {
    this.name = name;
    this.whose = whose;
    this.factory = factory;
  }

  public Question<Q> needing(Needs text) {
    needs = text;
    return this;
  }

  /** It may be shown other requests too, when it shares a pass. */
  public Question<Q> sifting(Sieve lines) {
    sieve = lines;
    return this;
  }

  /** The same for the lines of one URL, which spares reading all partitions but one. */
  public Question<Q> about(String target) {
    url = target;
    return sifting(new Sieve().keepUrl(Hashes.of(target)));
  }

  /** It is shown all that was read, whatever the range and the choice of crawlers. */
  public Question<Q> unfiltered() {
    unfiltered = true;
    return this;
  }

  /** It is shown this site's requests alone, so that hundreds of sites can share a pass. */
  public Question<Q> ofSite(int index) {
    site = index;
    return this;
  }

  public Needs needs() {
    return needs;
  }

  public @Nullable Sieve sieve() {
    return sieve;
  }

  public @Nullable String url() {
    return url;
  }

  public boolean isUnfiltered() {
    return unfiltered;
  }

  public int site() {
    return site;
  }

  public Q answer() {
    return Objects.requireNonNull(answer, name);
  }

  /** For the plan: makes the instance that all the others are merged into. */
  public Q open(Context context) {
    answer = factory.create(context);
    return answer;
  }
}
