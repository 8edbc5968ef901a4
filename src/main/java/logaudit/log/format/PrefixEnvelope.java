package logaudit.log.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.log.line.Slice;

/** The prefixes of syslog, journalctl, Kubernetes and Docker Compose. Their time is not used. */
public final class PrefixEnvelope implements Envelope {
  private static final int LONGEST = 512;
  private static final String ISO = "\\d{4}-\\d\\d-\\d\\dT[\\d:.,]++(?:Z|[-+][\\d:]++)?";
  private static final String BSD = "[A-Za-z]{3} +\\d\\d? (?:\\d{4} )?\\d\\d:\\d\\d:[\\d.]++";
  private static final String TAG = "(?:[\\w./@-]++(?:\\[\\d++])?: )";
  private static final String RFC_5424 =
      "(?:\\d++ )?<\\d++>1 (?:\\S++ ){5}(?:-|(?:\\[(?:[^]\\\\]|\\\\.)*+])++) (?:\357\273\277)?";
  private static final String SYSLOG =
      "(?:<\\d++>)?(?:" + BSD + "|" + ISO + ") (?:" + TAG + "|\\S++ " + TAG + ")";
  private static final String CONTAINER_NAME = "[\\w.@-]++ ++\\| |\\[pod/[^] ]++] ";
  private static final String CONTAINER_TIME = ISO + " (?:std(out|err) F )?";
  private static final Pattern PREFIX =
      Pattern.compile(
          "(?:%s)?(?:%s|%s|%s|<\\d++>%s?)? *(?:@cee: *)?"
              .formatted(CONTAINER_NAME, RFC_5424, SYSLOG, CONTAINER_TIME, TAG));

  private final Matcher matcher = PREFIX.matcher("");
  private boolean errorOutput;

  @Override
  public boolean open(Slice line) {
    int length = Math.min(LONGEST, line.length());
    matcher.reset(new String(line.bytes, line.from, length, ISO_8859_1));
    int end = matcher.lookingAt() ? matcher.end() : 0;
    errorOutput = end > 0 && "err".equals(matcher.group(1));
    line.from += end;
    return end > 0;
  }

  @Override
  public boolean isErrorOutput() {
    return errorOutput;
  }
}
