package logaudit.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import logaudit.base.UserError;
import logaudit.base.Words;
import logaudit.base.web.Web;
import org.apache.commons.io.FileUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** A headless Chromium that loads one page at a time, in a profile of its own. */
public final class Chromium {
  private static final List<String> NAMES =
      List.of("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome");
  private static final Duration TIME_LIMIT = Duration.ofSeconds(45);
  private static final String NOWHERE = "https://" + BrowserProxy.NOWHERE;
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--dump-dom",
          // Timers run ahead for 5 seconds of the page's time; loading stops after 20 real ones.
          "--virtual-time-budget=5000",
          "--timeout=20000",
          "--disable-gpu",
          "--no-first-run",
          "--password-store=basic",
          "--use-mock-keychain",
          // Nothing may go round the proxy: not loopback, look-ups, QUIC or WebRTC.
          "--proxy-bypass-list=<-loopback>",
          "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE " + BrowserProxy.HOST,
          "--disable-quic",
          "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
          "--webrtc-ip-handling-policy=disable_non_proxied_udp",
          // Stops the browser's own requests to Google.
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--disable-extensions",
          "--disable-features=NetworkTimeServiceQuerying,OptimizationHints,Translate,"
              + "AutofillServerCommunication,PreconnectToSearch,AimEnabled,HttpsUpgrades",
          "--gaia-url=" + NOWHERE,
          "--google-base-url=" + NOWHERE,
          "--gcm-checkin-url=" + NOWHERE,
          "--component-updater=url-source=" + NOWHERE);

  private final File program;

  private Chromium(File program) {
    this.program = program;
  }

  /** The named program, or else the first Chromium or Chrome on the PATH. */
  public static Chromium find(@Nullable String named) {
    Optional<File> found =
        named == null
            ? NAMES.stream().flatMap(Chromium::onPath).findFirst()
            : Stream.concat(onPath(named), Stream.of(new File(named)).filter(Chromium::runs))
                .findFirst();
    String problem =
        named == null ? "--render needs Chromium, and none is on the PATH" : "cannot run " + named;
    String remedy = ". Install it (apt install chromium), or give its path with --browser.";
    return new Chromium(found.orElseThrow(() -> new UserError(problem + remedy)));
  }

  private static Stream<File> onPath(String name) {
    return Stream.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator))
        .map(folder -> new File(folder, name))
        .filter(Chromium::runs);
  }

  private static boolean runs(File file) {
    return file.isFile() && file.canExecute();
  }

  /** The page after its scripts ran, under the client's user agent, proxies and address rule. */
  Document render(URI url, Web web, Remarks remarks) {
    File folder = null;
    try (BrowserProxy proxy = new BrowserProxy(web)) {
      folder = Files.createTempDirectory("logaudit-browser").toFile();
      ProcessBuilder browser =
          new ProcessBuilder(command(url, web, proxy.port(), folder.toPath()))
              .redirectError(ProcessBuilder.Redirect.DISCARD);
      // Or a page's downloads and the browser's crash reports would land in the user's home.
      for (String home : List.of("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")) {
        browser.environment().put(home, folder.toString());
      }
      Document page = Jsoup.parse(dump(browser.start(), url), url.toString());
      if (page.body().hasClass("neterror") && page.getElementById("main-frame-error") != null) {
        throw failure(url, "the browser could not load it. Check that it opens in Chromium.");
      }
      if (!proxy.refused().isEmpty()) {
        remarks.note("The browser was kept from private hosts: " + Words.list(proxy.refused(), 3));
      }
      return page;
    } catch (IOException e) {
      throw UserError.cannot("run", program, e);
    } finally {
      FileUtils.deleteQuietly(folder);
    }
  }

  private List<String> command(URI url, Web web, int proxyPort, Path profile) {
    List<String> command = new ArrayList<>(List.of(program.getAbsolutePath()));
    command.addAll(FLAGS);
    // Chromium does not start as root with its sandbox.
    if (File.separatorChar == '/' && new UnixSystem().getUid() == 0) {
      command.add("--no-sandbox");
    }
    command.add("--proxy-server=socks5://" + BrowserProxy.HOST + ":" + proxyPort);
    command.add("--user-data-dir=" + profile);
    command.add("--user-agent=" + web.userAgent());
    command.add(url.toString());
    return command;
  }

  private String dump(Process browser, URI url) throws IOException {
    int sizeLimit = ProbingCrawler.MAX_PAGE_SIZE;
    CompletableFuture<Boolean> alarm =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
    CompletableFuture<Void> abort = alarm.thenRun(() -> stop(browser));
    try {
      byte[] dom = browser.getInputStream().readNBytes(sizeLimit + 1);
      if (dom.length > sizeLimit) {
        throw failure(url, "its scripts make it larger than " + Words.size(sizeLimit) + ".");
      }
      int status = browser.onExit().join().exitValue();
      if (alarm.isDone()) {
        throw failure(
            url,
            "the browser did not finish in "
                + Words.duration(TIME_LIMIT)
                + ". Look for a dialog or a script that never ends.");
      }
      if (status != 0 || dom.length == 0) {
        throw failure(
            url, program + " gave no page (exit status " + status + "). Check that it starts.");
      }
      return new String(dom, UTF_8);
    } finally {
      abort.cancel(false);
      alarm.cancel(false);
      stop(browser);
    }
  }

  private static void stop(Process browser) {
    if (browser.isAlive()) {
      List<ProcessHandle> children = browser.descendants().toList();
      browser.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static UserError failure(URI url, String reason) {
    return new UserError("cannot render " + url + ": " + reason);
  }
}
