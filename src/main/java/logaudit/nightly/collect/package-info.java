/** Finds what is new in the logs, however they were rotated, and stores it without its secrets. */
@NullMarked
package logaudit.nightly.collect;

import org.jspecify.annotations.NullMarked;
