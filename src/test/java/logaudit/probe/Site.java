package logaudit.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import logaudit.Run;

/** A web site on loopback. It answers 404 until it is told otherwise. */
public final class Site implements AutoCloseable {
  static final String GIFTS = "<h1>Gifts</h1><p>Mugs, scarves and candles, wrapped by hand.</p>";

  public final List<String> requests = new CopyOnWriteArrayList<>();
  private final Map<String, HttpHandler> paths = new ConcurrentHashMap<>();
  private final HttpServer server;
  private volatile HttpHandler otherwise = answer(404, "<h1>404 Not Found</h1>");

  public Site() {
    try {
      server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          requests.add(path + " " + agent(exchange));
          paths.getOrDefault(path, otherwise).handle(exchange);
        });
    server.start();
  }

  static String agent(HttpExchange exchange) {
    return exchange.getRequestHeaders().getFirst("User-Agent");
  }

  public static HttpHandler answer(int status, String body, String... headers) {
    return answer(status, body.getBytes(UTF_8), headers);
  }

  public static HttpHandler answer(int status, byte[] body, String... headers) {
    return exchange -> {
      for (String header : headers) {
        String[] parts = header.split(": ", 2);
        exchange.getResponseHeaders().add(parts[0], parts[1]);
      }
      exchange.getResponseHeaders().putIfAbsent("Content-Type", List.of("text/html"));
      exchange.getResponseHeaders().add("Connection", "close");
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body);
      exchange.close();
    };
  }

  public static HttpHandler redirect(String target) {
    return answer(301, "", "Location: " + target);
  }

  public Site on(String path, HttpHandler handler) {
    paths.put(path, handler);
    return this;
  }

  public Site page(String path, String body, String... headers) {
    return on(path, answer(200, body, headers));
  }

  public Site robots(String... lines) {
    return page("/robots.txt", String.join("\n", lines), "Content-Type: text/plain");
  }

  public Site otherwise(HttpHandler handler) {
    otherwise = handler;
    return this;
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url(String path) {
    return "http://127.0.0.1:" + port() + path;
  }

  JsonNode probe(String path, String crawler) {
    return Run.logaudit("probe", url(path), "--as", crawler, "--format", "json").json();
  }

  JsonNode probe(String path) {
    return probe(path, "Googlebot");
  }

  /** The codes of a report's findings, with spaces between them. */
  static String codes(JsonNode report) {
    List<String> codes = new ArrayList<>();
    report.get("findings").forEach(finding -> codes.add(finding.get("code").asText()));
    return String.join(" ", codes);
  }

  static String message(JsonNode report) {
    return report.at("/findings/0/message").asText();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
