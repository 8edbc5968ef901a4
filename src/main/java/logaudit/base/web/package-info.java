/** HTTP requests with limits on size, time and where a redirect may lead. */
@NullMarked
package logaudit.base.web;

import org.jspecify.annotations.NullMarked;
