/** Log lines to partitioned records, and what must be learnt before they can be merged. */
@NullMarked
package logaudit.ingest;

import org.jspecify.annotations.NullMarked;
