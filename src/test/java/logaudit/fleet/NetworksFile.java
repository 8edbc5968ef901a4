package logaudit.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a MaxMind DB file, format 2.0, that knows one network: 203.0.113.0/24, of AS64500. */
public final class NetworksFile {
  private static final int NETWORK = 203 << 16 | 113;
  private static final int NODES = 24;
  private static final int SEPARATOR_BYTES = 16;

  // The format's types.
  private static final int TEXT = 2;
  private static final int UINT16 = 5;
  private static final int UINT32 = 6;
  private static final int MAP = 7;
  private static final int UINT64 = 9;
  private static final int ARRAY = 11;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private NetworksFile() {}

  public static Path write(Path folder, String owner) throws IOException {
    NetworksFile file = new NetworksFile();
    file.tree();
    file.head(MAP, 2);
    file.text("autonomous_system_number").number(UINT32, 64_500);
    file.text("autonomous_system_organization").text(owner);
    file.metadata();
    return Files.write(folder.resolve("networks.mmdb"), file.out.toByteArray());
  }

  /** A node for each bit of the network. The number of nodes stands for "not known". */
  private void tree() {
    for (int node = 0; node < NODES; node++) {
      int next = node + 1 < NODES ? node + 1 : NODES + SEPARATOR_BYTES;
      int bit = NETWORK >> (NODES - 1 - node) & 1;
      for (int side = 0; side < 2; side++) {
        out.writeBytes(new byte[] {0, 0, (byte) (side == bit ? next : NODES)});
      }
    }
    out.writeBytes(new byte[SEPARATOR_BYTES]);
  }

  private void metadata() {
    out.writeBytes(new byte[] {(byte) 0xab, (byte) 0xcd, (byte) 0xef});
    out.writeBytes("MaxMind.com".getBytes(UTF_8));
    head(MAP, 9);
    text("binary_format_major_version").number(UINT16, 2);
    text("binary_format_minor_version").number(UINT16, 0);
    text("build_epoch").number(UINT64, 1);
    text("database_type").text("Test-ASN");
    text("description").head(MAP, 0);
    text("ip_version").number(UINT16, 4);
    text("languages").head(ARRAY, 0);
    text("node_count").number(UINT32, NODES);
    text("record_size").number(UINT16, 24);
  }

  private NetworksFile text(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    head(TEXT, bytes.length);
    out.writeBytes(bytes);
    return this;
  }

  private void number(int type, int value) {
    head(type, 2);
    out.write(value >> 8);
    out.write(value);
  }

  /** A type past 7 and a size past 28 each take a byte of their own. */
  private void head(int type, int size) {
    out.write((type > MAP ? 0 : type << 5) | Math.min(size, 29));
    if (type > MAP) {
      out.write(type - MAP);
    }
    if (size >= 29) {
      out.write(size - 29);
    }
  }
}
