package logaudit.identity;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import logaudit.base.net.AddressBlock;

/**
 * Writes a list for the cache: its latest version in Google's shape, and the earlier ones under a
 * key that other readers of that shape pass over. {@link ListText} reads it back.
 */
final class ListJson {
  static final String CREATED = "creationTime";
  static final String DOWNLOADED = "downloadTime";
  static final String EARLIER = "earlierVersions";
  static final String DROPPED = "droppedSince";

  private ListJson() {}

  static void write(List<ListVersion> oldestFirst, Writer out) throws IOException {
    ListVersion latest = oldestFirst.get(oldestFirst.size() - 1);
    try (JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
      startVersion(latest, "prefixes", json);
      for (AddressBlock block : latest.ranges().blocks()) {
        json.writeStartObject();
        json.writeStringField(block.isIpv4() ? "ipv4Prefix" : "ipv6Prefix", block.toString());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeArrayFieldStart(EARLIER);
      for (ListVersion version : oldestFirst.subList(0, oldestFirst.size() - 1)) {
        startVersion(version, DROPPED, json);
        for (AddressBlock block : version.ranges().blocks()) {
          json.writeString(block.toString());
        }
        json.writeEndArray();
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static void startVersion(ListVersion version, String blocksKey, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeStringField(CREATED, version.created().toString());
    json.writeStringField(DOWNLOADED, version.seen().toString());
    json.writeArrayFieldStart(blocksKey);
  }
}
