package logaudit.sitemap;

import java.util.List;

/**
 * What one sitemap held.
 *
 * @param children the sitemaps that an index names, as it spells them
 * @param pages the URLs that it lists, with repeats
 * @param invalid entries that are no http or https URL, which crawlers ignore too
 */
public record SitemapFile(boolean index, List<String> children, int pages, int invalid) {}
