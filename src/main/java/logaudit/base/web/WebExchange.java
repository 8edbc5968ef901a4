package logaudit.base.web;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import logaudit.base.Hosts;
import logaudit.base.UserError;
import logaudit.base.Words;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** One request and its answer, on a connection of its own. */
final class WebExchange {
  private static final int MAX_HEADER_LENGTH = 64 * 1024;
  private static final int MAX_HEADERS = 500;

  private final Web web;
  private final URI url;
  private final Web.@Nullable BodyReader reader;
  private final @Nullable HttpProxy proxy;
  private boolean privateHost;
  private boolean connected;

  WebExchange(Web web, URI url, Web.@Nullable BodyReader reader) {
    this.reader = reader;
    this.web = web;
    this.url = WebUrls.parse(url.toString());
    proxy = web.proxies().forHost(this.url.getScheme(), host()).orElse(null);
  }

  // URI.getHost is null for a name with an underscore.
  private String host() {
    return Hosts.normalise(url.toString());
  }

  WebResponse run(Duration timeLeft) {
    HttpClientContext context = HttpClientContext.create();
    if (proxy != null) {
      checkAddresses(web.proxies().likelyAddresses(host()));
      proxy.logIn(context);
    }
    HttpGet request = new HttpGet(url);
    request.setHeader("Accept", "*/*");
    request.setHeader("Accept-Encoding", "gzip, deflate");
    CompletableFuture<Boolean> alarm =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, timeLeft.toMillis(), TimeUnit.MILLISECONDS);
    CompletableFuture<Void> abort = alarm.thenRun(request::cancel);
    try (CloseableHttpClient client = client()) {
      // Closing the response would read the rest of an endless body; closing the client does not.
      ClassicHttpResponse response = client.executeOpen(null, request, context);
      checkNotFromProxy(response.getCode());
      return read(response);
    } catch (IOException | IllegalStateException e) {
      throw explain(e, alarm.isDone());
    } finally {
      abort.cancel(false);
      alarm.cancel(false);
    }
  }

  /** The library returns a proxy's refusal as if the site had sent it. */
  private void checkNotFromProxy(int status) {
    // Tinyproxy answers a wrong password with 401.
    boolean wantsLogin =
        status == HttpStatus.SC_PROXY_AUTHENTICATION_REQUIRED
            || (status == HttpStatus.SC_UNAUTHORIZED && !connected);
    if (proxy != null && (wantsLogin || !connected)) {
      String remedy =
          wantsLogin
              ? "Check the user and password in that variable."
              : "Check that the site is up, and that the proxy allows it.";
      throw new UserError("cannot fetch %s: %s answered %s.".formatted(url, proxy, status), remedy);
    }
  }

  private CloseableHttpClient client() {
    Timeout step = Timeout.of(web.stepTimeout());
    Http1Config limits =
        Http1Config.custom()
            .setMaxLineLength(MAX_HEADER_LENGTH)
            .setMaxHeaderCount(MAX_HEADERS)
            .build();
    return HttpClients.custom()
        .setConnectionManager(
            PoolingHttpClientConnectionManagerBuilder.create()
                .setDnsResolver(
                    proxy == null ? new CheckedResolver() : new SystemDefaultDnsResolver())
                .setConnectionFactory(
                    ManagedHttpClientConnectionFactory.builder().http1Config(limits).build())
                .setDefaultConnectionConfig(
                    ConnectionConfig.custom()
                        .setConnectTimeout(step)
                        .setSocketTimeout(step)
                        .build())
                .build())
        .setDefaultRequestConfig(RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
        .setProxy(proxy == null ? null : proxy.address())
        .addExecInterceptorAfter(
            ChainElement.CONNECT.name(),
            "connected",
            (request, scope, chain) -> {
              connected = true;
              return chain.proceed(request, scope);
            })
        .setUserAgent(web.userAgent())
        .disableRedirectHandling()
        .disableCookieManagement()
        .disableAutomaticRetries()
        .build();
  }

  private WebResponse read(ClassicHttpResponse response) throws IOException {
    Map<String, List<String>> headers = new LinkedHashMap<>();
    for (Header header : response.getHeaders()) {
      headers
          .computeIfAbsent(header.getName().toLowerCase(Locale.ROOT), name -> new ArrayList<>())
          .add(header.getValue());
    }
    InputStream content =
        response.getEntity() == null
            ? InputStream.nullInputStream()
            : response.getEntity().getContent();
    if (reader != null && response.getCode() / 100 == 2) {
      reader.read(content);
      return new WebResponse(url, response.getCode(), headers, new byte[0], false, privateHost);
    }
    byte[] body = content.readNBytes(web.sizeLimit());
    boolean cut = body.length == web.sizeLimit() && content.read() >= 0;
    return new WebResponse(url, response.getCode(), headers, body, cut, privateHost);
  }

  private UserError explain(Exception failure, boolean outOfTime) {
    if (proxy != null && !connected && !(failure instanceof SSLException)) {
      return cannotFetch(
          proxy + " made no connection",
          "Check that variable, or add the host to no_proxy.",
          failure);
    }
    if (outOfTime || failure instanceof InterruptedIOException) {
      Duration limit = outOfTime ? web.fetchTimeout() : web.stepTimeout();
      return cannotFetch(
          "it timed out after " + Words.duration(limit), "Check that the server is up.", failure);
    }
    if (failure instanceof UnknownHostException) {
      return cannotFetch(
          "DNS has no address for its host", "Check the name and the network.", failure);
    }
    if (failure instanceof ConnectException) {
      return cannotFetch(
          "the connection was refused", "Check the port, and that the server is up.", failure);
    }
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String detail = Objects.requireNonNullElse(cause.getMessage(), "the connection broke");
    return failure instanceof SSLException
        ? cannotFetch(
            "TLS failed (" + detail + ")",
            "Check the site's certificate, and that it speaks https.",
            failure)
        : cannotFetch(detail, "Check the server and the network.", failure);
  }

  private UserError cannotFetch(String reason, String remedy, Exception cause) {
    return new UserError("cannot fetch " + url + ": " + reason + ".", remedy, cause);
  }

  private void checkAddresses(InetAddress[] addresses) {
    if (!web.permits(addresses)) {
      throw new UserError(
          "will not fetch " + url + ": it leads to a private address.",
          "If you trust it, give that URL yourself.");
    }
    privateHost = addresses.length > 0 && Arrays.stream(addresses).noneMatch(Web::isPublic);
  }

  private final class CheckedResolver extends SystemDefaultDnsResolver {
    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
      InetAddress[] addresses = super.resolve(host);
      checkAddresses(addresses);
      return addresses;
    }
  }
}
