package logaudit.base.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.base.UserError;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.auth.BasicScheme;
import org.apache.hc.client5.http.impl.auth.CredentialsProviderBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.net.PercentCodec;
import org.jspecify.annotations.Nullable;

/** The proxy that one environment variable names. Its password goes to the proxy alone. */
public final class HttpProxy {
  // The user and password end at the last @, since people leave one in a password unescaped.
  private static final Pattern SETTING =
      Pattern.compile(
          "(?i)(?:http://|(?!\\w+://))(?:(?<user>[^:]*)(?::(?<password>.*))?@)?"
              + "(?<host>[-\\w.]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?/?");

  /** As in curl. */
  private static final String DEFAULT_PORT = "1080";

  private final String variable;
  private final HttpHost address;
  private final @Nullable UsernamePasswordCredentials login;

  HttpProxy(String variable, String setting) {
    Matcher parts = SETTING.matcher(setting);
    int port =
        parts.matches()
            ? Integer.parseInt(Objects.requireNonNullElse(parts.group("port"), DEFAULT_PORT))
            : 0;
    if (port == 0 || port > WebUrls.MAX_PORT) {
      // The value is not shown, because any part of it may be a password.
      throw new UserError(
          variable + " names no http proxy. Write http://[USER:PASSWORD@]HOST:PORT, or unset it.");
    }
    this.variable = variable;
    address = new HttpHost(parts.group("host").replaceAll("[\\[\\]]", ""), port);
    login =
        parts.group("user") == null
            ? null
            : new UsernamePasswordCredentials(
                decode(parts.group("user")), decode(parts.group("password")).toCharArray());
  }

  private static String decode(@Nullable String escaped) {
    return escaped == null ? "" : PercentCodec.decode(escaped, UTF_8);
  }

  public String host() {
    return address.getHostName();
  }

  public int port() {
    return address.getPort();
  }

  HttpHost address() {
    return address;
  }

  /** Makes the first request carry the login, without waiting to be asked. */
  void logIn(HttpClientContext context) {
    if (login != null) {
      BasicScheme basic = new BasicScheme();
      basic.initPreemptive(login);
      context.resetAuthExchange(address, basic);
      context.setCredentialsProvider(
          CredentialsProviderBuilder.create().add(new AuthScope(address), login).build());
    }
  }

  /** The header line that logs in, with its line end. Empty without a login. */
  public String loginHeader() {
    if (login == null) {
      return "";
    }
    byte[] pair = (login.getUserName() + ":" + new String(login.getUserPassword())).getBytes(UTF_8);
    return "Proxy-Authorization: Basic " + Base64.getEncoder().encodeToString(pair) + "\r\n";
  }

  /** The proxy and its variable, without the login. */
  @Override
  public String toString() {
    return "the proxy " + address.toHostString() + " (" + variable + ")";
  }
}
