package logaudit.crawler;

/** What a caller is, by its header and its behaviour. robots.txt binds only a crawler. */
public enum Role {
  /** It follows links from page to page. */
  CRAWLER,
  /** An app, an HTTP library, a monitor, a webhook or the site's own job. */
  TOOL,
  /** It asks for secrets, and for software that the site does not run. */
  SCANNER
}
