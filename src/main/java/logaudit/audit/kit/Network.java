package logaudit.audit.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Objects;
import logaudit.base.Address;
import logaudit.base.Section;
import logaudit.dedup.Line;
import org.jspecify.annotations.Nullable;

/**
 * A /24 or a /48, with the requests that came from it.
 *
 * @param owner null unless the user gave a database of networks that has it
 */
public record Network(String text, long requests, @Nullable Long bytes, @Nullable String owner) {
  /** Adds a request to a list of networks. */
  public static void count(Line line, TopTexts texts, int list, Regrouping out) {
    if (!new Address(line.clientHigh, line.clientLow).isIp()) {
      return;
    }
    long high = line.clientHigh;
    int low = (int) line.clientLow;
    // Spelt by hand, because it is done for each of a fleet's millions of requests.
    String block =
        Address.isIpv4(high, line.clientLow)
            ? (low >>> 24) + "." + (low >>> 16 & 255) + "." + (low >>> 8 & 255) + ".0/24"
            : Long.toHexString(high >>> 48)
                + ":"
                + Long.toHexString(high >>> 32 & 0xffff)
                + ":"
                + Long.toHexString(high >>> 16 & 0xffff)
                + "::/48";
    texts.add(list, block.getBytes(UTF_8), 0, block.length(), 1, Math.max(0, line.size), out);
  }

  public static Section.Hits hits(List<Network> networks) {
    return new Section.Hits(
        "Networks",
        networks.stream()
            .map(
                network ->
                    new Section.Hit(
                        network.requests,
                        network.text,
                        Objects.requireNonNullElse(network.owner, "")))
            .toList(),
        0);
  }
}
