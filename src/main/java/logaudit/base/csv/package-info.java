/** CSV tables as people save them, and the rule tables that a user can add to. */
@NullMarked
package logaudit.base.csv;

import org.jspecify.annotations.NullMarked;
