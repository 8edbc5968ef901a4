package logaudit.probe;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logaudit.base.UserError;
import logaudit.base.web.HttpProxy;
import logaudit.base.web.Web;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A SOCKS 5 proxy (RFC 1928) on loopback, through which the browser makes every connection. It
 * resolves names itself, so a page's scripts and frames reach only what the probe's client may. It
 * passes a connection to the user's own proxy where the client would.
 */
final class BrowserProxy implements Closeable {
  static final String HOST = "127.0.0.1";

  /** A name that the proxy turns down without a look-up. */
  static final String NOWHERE = "nowhere.invalid";

  private static final long MAX_BYTES = 200_000_000;
  private static final int MAX_SOCKETS = 512;
  private static final byte[] NO_AUTHENTICATION = {5, 0};
  private static final byte[] CONNECTED = {5, 0, 0, 1, 0, 0, 0, 0, 0, 0};
  private static final int CONNECT_BY_NAME = 0x05_01_00_03;
  private static final int TLS_HANDSHAKE = 0x16;
  private static final Pattern HOST_TEXT = Pattern.compile("[-\\w.:]+");

  private interface Work {
    void run() throws IOException;
  }

  private final Web web;
  private final ServerSocket listener;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final Set<String> refused = new ConcurrentSkipListSet<>();
  private final AtomicLong carried = new AtomicLong();

  BrowserProxy(Web web) throws IOException {
    this.web = web;
    listener = new ServerSocket(0, MAX_SOCKETS, InetAddress.getAllByName(HOST)[0]);
    start(this::accept, listener);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** The hosts that were turned down for their private addresses. */
  List<String> refused() {
    return List.copyOf(refused);
  }

  /** Where the browser's connection goes: to the host, to the user's proxy, or nowhere. */
  List<InetSocketAddress> route(String host, int port, @Nullable HttpProxy upstream)
      throws IOException {
    InetAddress[] addresses =
        upstream == null ? InetAddress.getAllByName(host) : web.proxies().likelyAddresses(host);
    if (!web.permits(addresses)) {
      refused.add(host);
      return List.of();
    }
    return upstream == null
        ? endpoints(addresses, port)
        : endpoints(InetAddress.getAllByName(upstream.host()), upstream.port());
  }

  private static List<InetSocketAddress> endpoints(InetAddress[] addresses, int port) {
    return Stream.of(addresses).map(address -> new InetSocketAddress(address, port)).toList();
  }

  private void accept() throws IOException {
    while (!listener.isClosed()) {
      Socket browser = listener.accept();
      if (open.size() >= MAX_SOCKETS) {
        browser.close();
      } else {
        open.add(browser);
        start(() -> serve(browser), () -> release(browser));
      }
    }
  }

  private void serve(Socket browser) throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(browser.getInputStream()));
    in.skipNBytes(1);
    in.skipNBytes(in.readUnsignedByte());
    browser.getOutputStream().write(NO_AUTHENTICATION);
    // Chromium sends even a literal address as a name.
    if (in.readInt() != CONNECT_BY_NAME) {
      return;
    }
    String host = new String(in.readNBytes(in.readUnsignedByte()), US_ASCII);
    int port = in.readUnsignedShort();
    if (host.equals(NOWHERE) || !HOST_TEXT.matcher(host).matches()) {
      return;
    }
    // The scheme picks the proxy, and only the browser's first byte shows the scheme.
    browser.getOutputStream().write(CONNECTED);
    in.mark(1);
    boolean tls = in.readByte() == TLS_HANDSHAKE;
    in.reset();
    HttpProxy upstream = web.proxies().forHost(tls ? "https" : "http", host).orElse(null);
    String authority = (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    for (InetSocketAddress address : route(host, port, upstream)) {
      Socket site = new Socket();
      open.add(site);
      try {
        if (connects(site, address)) {
          if (upstream != null && tls) {
            ProxyHandover.tunnel(upstream, site, authority);
          } else if (upstream != null) {
            ProxyHandover.forward(upstream, site, authority, in);
          }
          start(() -> carry(in, site), site);
          carry(site.getInputStream(), browser);
          return;
        }
      } finally {
        release(site);
      }
    }
  }

  private boolean connects(Socket site, InetSocketAddress address) {
    try {
      site.connect(address, (int) web.stepTimeout().toMillis());
      return true;
    } catch (IOException unreachable) {
      return false;
    }
  }

  private void carry(InputStream from, Socket to) throws IOException {
    byte[] buffer = new byte[IOUtils.DEFAULT_BUFFER_SIZE];
    int length;
    while ((length = from.read(buffer)) >= 0 && carried.addAndGet(length) <= MAX_BYTES) {
      to.getOutputStream().write(buffer, 0, length);
    }
  }

  private void release(Socket socket) {
    open.remove(socket);
    IOUtils.closeQuietly(socket);
  }

  private static void start(Work work, Closeable afterwards) {
    Thread thread =
        new Thread(
            () -> {
              try (afterwards) {
                work.run();
              } catch (IOException | UserError ended) {
                // The browser sees the closed connection, and goes on without that resource.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    open.forEach(this::release);
  }
}
