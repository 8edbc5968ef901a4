package logaudit.sitemap;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Picks the URLs out of the XML kinds of sitemap: a URL set, an index, RSS and Atom. */
final class XmlEntries extends DefaultHandler {
  private static final Set<String> ROOTS = Set.of("urlset", "sitemapindex", "rss", "feed");
  private static final List<String> PAGE = List.of("urlset", "url", "loc");
  private static final List<String> CHILD = List.of("sitemapindex", "sitemap", "loc");
  private static final List<String> RSS_PAGE = List.of("rss", "channel", "item", "link");
  private static final List<String> ATOM_PAGE = List.of("feed", "entry", "link");
  private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";
  private static final int MAX_DEPTH = 100;

  private final Consumer<String> pages;
  private final Consumer<String> children;
  private final LimitedInput input;
  private final List<String> openElements = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private String rootPrefix = "";
  private boolean index;

  XmlEntries(LimitedInput input, Consumer<String> pages, Consumer<String> children) {
    this.input = input;
    this.pages = pages;
    this.children = children;
  }

  /** Returns whether it was an index. */
  boolean parse(Reader xml) throws IOException {
    try {
      SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
      // Without a DOCTYPE there are no entities, which could read files or fill the memory.
      parsers.setFeature(NO_DOCTYPE, true);
      parsers.newSAXParser().parse(new InputSource(xml), this);
      return index;
    } catch (SAXParseException e) {
      throw new BadSitemap(
          e.toString().contains(NO_DOCTYPE)
              ? "it has a DOCTYPE, as web pages do and sitemaps do not"
              : "its XML is cut short or damaged near line " + Math.max(e.getLineNumber(), 1));
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("the JDK's XML parser cannot be set up", e);
    }
  }

  @Override
  public void startElement(String namespace, String localName, String name, Attributes attributes) {
    if (openElements.isEmpty()) {
      rootPrefix = name.substring(0, name.indexOf(':') + 1);
      String root = name.substring(rootPrefix.length());
      if (!ROOTS.contains(root)) {
        throw new BadSitemap("it starts with <" + name + ">, so it is no sitemap");
      }
      index = root.equals(CHILD.get(0));
    } else if (openElements.size() == MAX_DEPTH) {
      throw new BadSitemap("its elements nest over " + MAX_DEPTH + " deep, so it is no sitemap");
    }
    // Any other prefix stays, so that <image:loc> is not taken for a page.
    openElements.add(name.startsWith(rootPrefix) ? name.substring(rootPrefix.length()) : name);
    if (openElements.equals(ATOM_PAGE)) {
      String relation = attributes.getValue("rel");
      String url = attributes.getValue("href");
      if (url != null && (relation == null || relation.equals("alternate"))) {
        pages.accept(url);
      }
    }
    endPart();
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    text.append(characters, start, length);
  }

  @Override
  public void endElement(String namespace, String localName, String name) {
    if (openElements.equals(PAGE) || openElements.equals(RSS_PAGE)) {
      pages.accept(text.toString().strip());
    } else if (openElements.equals(CHILD)) {
      children.accept(text.toString().strip());
    }
    openElements.remove(openElements.size() - 1);
    endPart();
  }

  private void endPart() {
    text.setLength(0);
    input.endPart();
  }
}
