package logaudit.identity;

import java.time.Instant;
import logaudit.base.net.AddressRanges;

/**
 * An address list as it stood at one time.
 *
 * @param created the date that it states, else {@code seen}
 * @param seen when it was downloaded, else {@code created}
 * @param ranges all of the latest version; of an earlier one, only what the next one lacks
 */
record ListVersion(Instant created, Instant seen, AddressRanges ranges) {}
