package logaudit.query;

import java.io.Serializable;
import java.util.function.Predicate;
import logaudit.base.Hashes;
import logaudit.base.LongSet;
import logaudit.crawler.UrlKind;
import logaudit.ingest.LineRecord;
import logaudit.ingest.Roster;
import logaudit.ingest.Watchlist;
import logaudit.shuffle.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * Tells from a line's record whether it can matter to some questions. Keeping too many only costs
 * time. It is data and no function, so that any number of them are one quick test for each line.
 */
public final class Sieve implements Predicate<Cursor>, Serializable {
  private static final long NO_SAMPLE = -1;

  private @Nullable Watchlist watched;
  private final LongSet clients = new LongSet();
  private final LongSet headers = new LongSet();
  private final LongSet urls = new LongSet();
  private long outsideSample = NO_SAMPLE;
  private int classes;

  /** Whose lines, for which URLs. */
  public enum Lines {
    BROWSERS_PAGES,
    BROWSERS_FILES,
    /** Of any bot, for anything but an asset. */
    BOTS_CONTENT,
    LISTED_CRAWLERS;

    @SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
    private final int bit = 1 << ordinal();
  }

  public Sieve keep(Lines lines) {
    classes |= lines.bit;
    return this;
  }

  /** A run has one watchlist. */
  public Sieve keep(Watchlist addresses) {
    watched = addresses;
    return this;
  }

  /** Takes them as {@link LineRecord#clientOf} gives them. */
  public Sieve keepClients(LongSet more) {
    clients.addAll(more);
    return this;
  }

  public Sieve keepHeader(long hash) {
    headers.add(hash);
    return this;
  }

  Sieve keepUrl(long hash) {
    urls.add(hash);
    return this;
  }

  /** The browsers that {@link #isSampled} picks. */
  public Sieve keepSample(long oneIn) {
    outsideSample &= oneIn - 1;
    return this;
  }

  /** A caller is the hash of a client and a header, and {@code oneIn} a power of two. */
  public static boolean isSampled(long caller, long oneIn) {
    return (caller & (oneIn - 1)) == 0;
  }

  public Sieve keep(Sieve other) {
    watched = other.watched == null ? watched : other.watched;
    clients.addAll(other.clients);
    headers.addAll(other.headers);
    urls.addAll(other.urls);
    outsideSample &= other.outsideSample;
    classes |= other.classes;
    return this;
  }

  @Override
  public boolean test(Cursor record) {
    long client = LineRecord.clientOf(record);
    long header = record.subkey();
    return (watched != null && watched.contains(client))
        || clients.contains(client)
        || headers.contains(header)
        || (urls.size() > 0 && urls.contains(record.keyHash()))
        || (outsideSample != NO_SAMPLE
            && isSampled(Hashes.of(client, header), outsideSample + 1)
            && LineRecord.claimOf(record) == Roster.PERSON)
        || (classes != 0 && (classes & classesOf(record)) != 0);
  }

  private static int classesOf(Cursor record) {
    int claim = LineRecord.claimOf(record);
    if (claim == Roster.PERSON) {
      return UrlKind.FILE.in(record.keyFacts())
          ? Lines.BROWSERS_FILES.bit
          : Lines.BROWSERS_PAGES.bit;
    }
    return (claim >= 0 ? Lines.LISTED_CRAWLERS.bit : 0)
        | (UrlKind.ASSET.in(record.keyFacts()) ? 0 : Lines.BOTS_CONTENT.bit);
  }
}
