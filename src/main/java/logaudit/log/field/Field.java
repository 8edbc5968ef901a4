package logaudit.log.field;

import logaudit.base.Words;
import org.jspecify.annotations.Nullable;

/** What a named key or column can mean. */
public enum Field {
  TIME,
  DATE,
  CLIENT,
  /** Always ends in a port, which matters for an IPv6 address without brackets. */
  CLIENT_AND_PORT,
  FORWARDED,
  /** The request line: method, target and protocol. */
  REQUEST,
  METHOD,
  /** Path and query, or a full URL. */
  URL,
  /** A path that may lack its query. */
  PATH,
  QUERY,
  PROTOCOL,
  HOST,
  STATUS,
  SIZE,
  REFERER,
  AGENT,
  ID,
  DURATION,
  DURATION_MS,
  DURATION_US,
  DURATION_NS,
  BUCKET,
  OBJECT_KEY,
  // The last three are conditions, written KEY=VALUE.
  SKIP,
  INNER,
  INTERNAL;

  static @Nullable Field named(String label) {
    for (Field field : values()) {
      if (Words.label(field).equals(label)) {
        return field;
      }
    }
    return null;
  }

  boolean isCondition() {
    return compareTo(SKIP) >= 0;
  }
}
