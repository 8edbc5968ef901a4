package logaudit.log.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;
import logaudit.log.field.ValueKind;
import logaudit.log.line.Slice;

/** Tells from its text alone whether a line that no layout reads is likely to be a request. */
public final class LineSigns {
  private static final int MAX_LENGTH = 4096;
  private static final Pattern REQUEST =
      Pattern.compile(
          "\\b(?:" + ValueKind.METHODS + ")\\b.{0,200}?[\\s\"'|,;=:](?:\\\\?/|https?:)");
  private static final Pattern AGENT = Pattern.compile("Mozilla\\\\?/\\d|[Bb]ot\\\\?/\\d");

  /** The start of a line in nginx's, Apache's or PHP's error log, which can quote a request. */
  private static final Pattern ERROR =
      Pattern.compile(
          ".{0,60}?\\[(?:\\w*:)?(?:emerg|alert|crit|error|warn|notice|info)] (?:\\[(?:pid|client) |\\d+#\\d+:)|\\[[^]]{20,40}] (?:\\[\\w*:\\w+]|PHP |WARNING: |NOTICE: )");

  private LineSigns() {}

  public static boolean showRequest(byte[] bytes, int from, int to) {
    String text = start(bytes, from, to);
    return !ERROR.matcher(text).lookingAt()
        && (AGENT.matcher(text).find() || REQUEST.matcher(text).find());
  }

  static boolean showAgent(byte[] bytes, int from, int to) {
    return AGENT.matcher(start(bytes, from, to)).find();
  }

  public static boolean showError(Slice line) {
    return ERROR.matcher(start(line.bytes, line.from, line.to)).lookingAt();
  }

  private static String start(byte[] bytes, int from, int to) {
    return new String(bytes, from, Math.min(to - from, MAX_LENGTH), ISO_8859_1);
  }
}
