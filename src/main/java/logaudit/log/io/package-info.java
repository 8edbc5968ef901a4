/** Stored bytes to runs of whole lines: compression, archives, encodings and chunks. */
@NullMarked
package logaudit.log.io;

import org.jspecify.annotations.NullMarked;
