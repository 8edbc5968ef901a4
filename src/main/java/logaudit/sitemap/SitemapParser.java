package logaudit.sitemap;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import logaudit.base.Words;
import logaudit.base.web.WebUrls;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.XmlStreamReader;

/** Streams one sitemap of any kind, packed or not. It keeps only what an index names. */
final class SitemapParser {
  /** The protocol's limits on an index: its entries, and the length of each. */
  static final int MAX_CHILDREN = 50_000;

  private static final int MAX_CHILD_LENGTH = 2_048;

  private final int maxMegabytes;
  private final Consumer<URI> pages;
  private final List<String> children = new ArrayList<>();
  private boolean index;
  private int listed;
  private int invalid;

  SitemapParser(int maxMegabytes, Consumer<URI> pages) {
    this.maxMegabytes = maxMegabytes;
    this.pages = pages;
  }

  /** Leaves the stream open. */
  void parse(InputStream bytes) throws IOException {
    try (LimitedInput input = new LimitedInput(unpacked(bytes), maxMegabytes);
        BufferedReader text =
            new BufferedReader(XmlStreamReader.builder().setInputStream(input).get())) {
      int first = skipBlanks(text);
      if (first < 0) {
        throw new BadSitemap("it is empty");
      } else if (first == '<') {
        index = new XmlEntries(input, this::page, this::child).parse(text);
      } else {
        for (String line = text.readLine(); line != null; line = text.readLine()) {
          input.endPart();
          page(line);
        }
      }
    }
    if (listed == 0 && invalid > 0) {
      throw new BadSitemap("it lists no URL that starts with http:// or https://");
    }
  }

  SitemapFile result() {
    return new SitemapFile(index, List.copyOf(children), listed, invalid);
  }

  private static InputStream unpacked(InputStream bytes) throws IOException {
    InputStream in = new BufferedInputStream(CloseShieldInputStream.wrap(bytes));
    in.mark(2);
    byte[] start = in.readNBytes(2);
    in.reset();
    return GzipCompressorInputStream.matches(start, start.length)
        ? GzipCompressorInputStream.builder()
            .setInputStream(in)
            .setDecompressConcatenated(true)
            .get()
        : in;
  }

  /** Returns the next character unread. Many sites send blank lines first, which XML forbids. */
  private static int skipBlanks(BufferedReader text) throws IOException {
    int next;
    do {
      text.mark(1);
      next = text.read();
    } while (Character.isWhitespace(next));
    text.reset();
    return next;
  }

  private void page(String entry) {
    URI url = WebUrls.tryParse(entry).orElse(null);
    if (url != null) {
      listed++;
      pages.accept(url);
    } else if (!entry.isBlank()) {
      invalid++;
    }
  }

  private void child(String entry) {
    if (children.size() == MAX_CHILDREN) {
      throw new BadSitemap("it names over " + Words.count(MAX_CHILDREN, "sitemap"));
    }
    if (entry.length() > MAX_CHILD_LENGTH) {
      throw new BadSitemap("it names a URL of over " + Words.count(MAX_CHILD_LENGTH, "character"));
    }
    if (!entry.isEmpty()) {
      children.add(entry);
    }
  }
}
