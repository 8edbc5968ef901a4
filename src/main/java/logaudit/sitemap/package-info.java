/** Reads the URLs that sitemaps list, from files or from a site, without holding them. */
@NullMarked
package logaudit.sitemap;

import org.jspecify.annotations.NullMarked;
