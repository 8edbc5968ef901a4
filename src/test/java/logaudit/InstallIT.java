package logaudit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packages, unpacked outside the checkout and run with as bare an environment as cron's. */
class InstallIT {
  private static final String VERSION = System.getProperty("logaudit.version");
  private static final Path TARGET = Path.of("target").toAbsolutePath();
  private static final String SAMPLE =
      " \"$ROOT\"/sample-logs/access.log --robots \"$ROOT\"/sample-logs/robots.txt";

  @TempDir static Path home;

  @BeforeAll
  static void install() throws Exception {
    succeed(
        """
        mkdir bin 'my apps'
        tar -xzf "$TARGET/logaudit-$VERSION.tar.gz" -C 'my apps'
        ln -s "$ROOT/bin/logaudit" bin/
        """);
  }

  @Test
  void runsTheAudit() throws Exception {
    assertThat(shell("logaudit --format json" + SAMPLE).json().at("/input/requests").asInt())
        .isEqualTo(358);
    assertThat(succeed("logaudit --version")).isEqualTo("logaudit " + VERSION + "\n");
  }

  @Test
  void linksNoLambdaOfItsOwnWhileItRuns() throws Exception {
    assertThat(succeed("LOGAUDIT_JAVA_OPTS=-Xlog:class+load logaudit" + SAMPLE))
        .contains(" logaudit.audit.Audit$$Closure")
        .doesNotContainPattern(" logaudit\\.\\S+\\$\\$Lambda");
  }

  @Test
  void theDebHoldsAWorkingCommandAndItsDocuments() throws Exception {
    succeed("dpkg-deb -x \"$TARGET/logaudit_${VERSION}_all.deb\" deb");
    assertThat(succeed("deb/usr/bin/logaudit" + SAMPLE)).contains("GoogleOther");
    assertThat(succeed("cd deb/usr/share; find . -type f"))
        .contains(
            "man/man1/logaudit.1.gz",
            "bash-completion/completions/logaudit",
            "zsh/vendor-completions/_logaudit",
            "doc/logaudit/copyright",
            "logaudit/examples/logaudit.timer",
            "logaudit/docs/install.md");
  }

  @Test
  void theDebPassesLintian() throws Exception {
    Run run = shell("lintian --fail-on error,warning \"$TARGET/logaudit_${VERSION}_all.deb\"");
    assertThat(run.status()).as(run.out() + run.err()).isZero();
  }

  @Test
  void eachPackageHoldsTheLibrariesNotices() throws Exception {
    succeed(
        """
        "$JAVA_HOME"/bin/jar xf "$ROOT"/lib/logaudit.jar META-INF/THIRD-PARTY.txt META-INF/LICENSE
        dpkg-deb -x "$TARGET/logaudit_${VERSION}_all.deb" notices
        cmp META-INF/LICENSE "$ROOT"/LICENSE
        cmp META-INF/THIRD-PARTY.txt "$ROOT"/THIRD-PARTY.txt
        cmp META-INF/THIRD-PARTY.txt notices/usr/share/doc/logaudit/THIRD-PARTY.txt
        """);
    assertThat(home.resolve("META-INF/THIRD-PARTY.txt"))
        .content(UTF_8)
        .contains("info.picocli:picocli:", "Jonathan Hedley", "Luben Karavelov", "Commons CSV")
        .doesNotContain("org.junit", "org.apache.spark");
  }

  @Test
  void theExampleConfigRunsTheNightlyJob() throws Exception {
    succeed(
        """
        cp "$ROOT"/sample-logs/robots.txt .
        mkdir logs && cp "$ROOT"/sample-logs/access.log logs
        sed 's,https://shop.example/,,; s,/var/log/nginx,logs,; s,/var/lib/logaudit/,,' \\
          "$ROOT"/examples/logaudit.conf >nightly.conf
        logaudit nightly --config nightly.conf --now 2026-08-07T06:30Z
        """);
    assertThat(home.resolve("reports/2026-08-06.json")).content().contains("GoogleOther");
  }

  @Test
  void theManPageAndCompletionKnowTheCommands() throws Exception {
    assertThat(succeed("gzip -dc \"$ROOT\"/share/man/man1/logaudit.1.gz"))
        .contains(".SS block", "\\-\\-server NAME");
    String complete =
        """
        . "$ROOT"/share/bash-completion/completions/logaudit
        COMP_WORDS=(logaudit block --server ng) COMP_CWORD=3 COMP_LINE='logaudit block --server ng'
        _complete_logaudit 2>/dev/null
        echo "${COMPREPLY[@]}"
        """;
    assertThat(shell(complete).out()).isEqualTo("nginx\n");
  }

  @Test
  void readsAFileNameOutsideAsciiWithNoLocaleOrSaysWhyNot() throws Exception {
    String copy = "name=$(printf 'caf\\303\\251.txt'); cp \"$ROOT\"/sample-logs/robots.txt $name; ";
    succeed(copy + "logaudit lint $name");
    Run bare = shell(copy + "\"$JAVA_HOME\"/bin/java -jar \"$ROOT\"/lib/logaudit.jar lint $name");
    assertThat(bare.status()).isEqualTo(2);
    assertThat(bare.err()).hasLineCount(1).contains("Set LC_ALL=C.UTF-8");
  }

  @Test
  void aClosedPipeIsQuietAndKeepsTheExitStatus() throws Exception {
    assertThat(shell("set -o pipefail; logaudit --fail-on violation" + SAMPLE + " | true"))
        .isEqualTo(new Run(1, "", ""));
    Run list =
        shell(
            "seq -f /cart/%g 50000 | logaudit explain --robots \"$ROOT\"/sample-logs/robots.txt --as GPTBot -"
                + " --format json | head -1; exit ${PIPESTATUS[1]}");
    assertThat(list.status()).as(list.err()).isZero();
    assertThat(list.out()).hasLineCount(1);
    assertThat(list.err()).doesNotContain("logaudit");
  }

  @Test
  void aFullDiskIsAnError() throws Exception {
    Run run = shell("logaudit" + SAMPLE + " >/dev/full");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains("cannot write");
  }

  @Test
  void runningOutOfMemoryIsOneLine() throws Exception {
    Run run = shell("LOGAUDIT_JAVA_OPTS='-Xms4m -Xmx4m -Xmn1m' logaudit" + SAMPLE);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains("out of memory");
  }

  private static String succeed(String script) throws Exception {
    Run run = shell("set -e; " + script);
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  private static Run shell(String script) throws Exception {
    Path out = home.resolve("out");
    Path err = home.resolve("err");
    ProcessBuilder builder = new ProcessBuilder("bash", "-c", script).directory(home.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "HOME",
                home.toString(),
                "PATH",
                home + "/bin:/usr/bin:/bin",
                "JAVA_HOME",
                System.getProperty("java.home"),
                "ROOT",
                home + "/my apps/logaudit-" + VERSION,
                "TARGET",
                TARGET.toString(),
                "VERSION",
                VERSION));
    int status = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start().waitFor();
    return new Run(status, Files.readString(out), Files.readString(err));
  }
}
