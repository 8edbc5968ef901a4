package logaudit.probe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import logaudit.base.web.HttpProxy;

/** Passes one of the browser's connections to the user's proxy. */
final class ProxyHandover {
  private static final int MAX_HEAD_LENGTH = 64 * 1024;
  private static final String BLANK_LINE = "\r\n\r\n";

  private ProxyHandover() {}

  /** Has the proxy open a tunnel, for TLS. */
  static void tunnel(HttpProxy proxy, Socket toProxy, String authority) throws IOException {
    send(
        toProxy,
        "CONNECT %s HTTP/1.1\r\nHost: %1$s\r\n%s\r\n".formatted(authority, proxy.loginHeader()));
    if (!head(toProxy.getInputStream()).startsWith("2", "HTTP/1.1 ".length())) {
      throw new IOException(proxy + " refused a tunnel");
    }
  }

  /**
   * Sends on the head of a plain request, with its whole URL: most proxies tunnel only to port 443.
   * The connection is to close after the answer, because later requests would not be rewritten.
   */
  static void forward(HttpProxy proxy, Socket toProxy, String authority, InputStream browser)
      throws IOException {
    String head = head(browser).replaceAll("(?im)^Connection:.*\r\n", "");
    int target = head.indexOf(' ') + 1;
    if (!head.startsWith("/", target)) {
      throw new IOException("not an HTTP request");
    }
    send(
        toProxy,
        head.substring(0, target)
            + ("http://" + authority)
            + head.substring(target, head.length() - "\r\n".length())
            + proxy.loginHeader()
            + "Connection: close\r\n\r\n");
  }

  /** Reads byte by byte, to leave what follows the head in the stream. */
  private static String head(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf(BLANK_LINE, head.length() - BLANK_LINE.length()) < 0) {
      int next = in.read();
      if (next < 0 || head.length() == MAX_HEAD_LENGTH) {
        throw new IOException("an HTTP head does not end");
      }
      head.append((char) next);
    }
    return head.toString();
  }

  private static void send(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }
}
