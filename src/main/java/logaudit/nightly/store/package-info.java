/**
 * The state on disk: stored lines, versions of robots.txt, day figures and what was announced. All
 * SQL is here, one class for each group of tables, reached through {@link
 * logaudit.nightly.store.Store}.
 */
@NullMarked
package logaudit.nightly.store;

import org.jspecify.annotations.NullMarked;
