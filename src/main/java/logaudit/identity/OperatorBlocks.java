package logaudit.identity;

import java.time.Instant;
import java.util.List;
import logaudit.base.net.AddressBlock;

/**
 * The addresses that may be a crawler's operator's: those on any of its lists, and those dropped
 * lately.
 *
 * @param blocks in order and apart
 * @param date of the crawler's latest list; a block that was added since is missing
 */
public record OperatorBlocks(List<AddressBlock> blocks, Instant date) {}
