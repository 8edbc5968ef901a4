package logaudit.log.line;

import java.util.stream.Stream;

/**
 * One readable line, whatever its format, with the format's escapes undone. A reader fills the same
 * instance again for each line. Text that the line lacks, or gives as "-", is empty.
 */
public final class LogLine {
  public static final int UNKNOWN = -1;

  /** Oldest first. */
  public enum Protocol {
    UNKNOWN,
    HTTP_1_0,
    HTTP_1_1,
    HTTP_2,
    HTTP_3
  }

  /** What the vendor says about the line. */
  public enum Mark {
    NONE,
    /** An inner hop of a client's request, such as a visit to a Fastly shield. */
    INNER,
    /** No client's request: a Cloudflare Worker's subrequest, or the HTTP/2 preface "PRI *". */
    INTERNAL
  }

  /** The line's number in its file, from 1, counting blank and header lines. */
  public long number;

  /** Epoch milliseconds, as stamped. */
  public long time;

  /** The stamp has no zone and the format implies none, so it was read in the user's zone. */
  public boolean zoneAssumed;

  /** The stamp is known to be the response's end. */
  public boolean stampsEnd;

  /** Milliseconds spent on the response, or UNKNOWN. */
  public int duration = UNKNOWN;

  /** The client, as the halves of an Address: the peer, or what a trusted peer forwarded. */
  public long clientHigh;

  public long clientLow;

  /** The client's text, only when it is no IP address. */
  public final Slice clientName = new Slice();

  /** The peer is private or a trusted proxy. */
  public boolean peerIsProxy;

  /** No real client is known: the address is missing, private or a trusted proxy's. */
  public boolean clientUnknown;

  /**
   * The first client that an untrusted peer says it forwards for, or 0 and 0. It can be forged, so
   * it serves only to match this line with an outer layer's.
   */
  public long forwardedHigh;

  public long forwardedLow;

  public final Slice method = new Slice();

  /** Path and query as the client sent them, without scheme and host. Never empty. */
  public final Slice target = new Slice();

  /** An HTTP/1 request line held a full URL, in a format that logs the request line as it came. */
  public boolean absoluteTarget;

  /** Lower case, without port or final dot. */
  public final Slice host = new Slice();

  public Protocol protocol = Protocol.UNKNOWN;

  /** 0 when not logged. */
  public int status;

  /** Bytes sent, or UNKNOWN. */
  public long size = UNKNOWN;

  /** The format has a referer field. */
  public boolean logsReferer;

  public boolean hasReferer;

  /** The line was stored without its referer's text, as nightly's format 1 did. */
  public boolean refererDropped;

  /** The line as the file has it. Empty for a JSON document, whose entries are no lines. */
  public final Slice text = new Slice();

  public final Slice agent = new Slice();

  public final Slice requestId = new Slice();

  public Mark mark = Mark.NONE;

  private final Slice[] extras =
      Stream.generate(Slice::new).limit(Extra.ALL.size()).toArray(Slice[]::new);

  @SuppressWarnings("EnumOrdinal") // The numbers never outlive a run.
  public Slice extra(Extra field) {
    return extras[field.ordinal()];
  }
}
