package logaudit.log.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logaudit.log.format.PatternFormat.Part;
import org.jspecify.annotations.Nullable;

/** Takes an nginx log_format or an Apache LogFormat apart, as it stands in the configuration. */
final class PatternSyntax {
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "(?i)log_format\\s+[\\w-]+\\s+(escape=\\w+\\s+)?|LogFormat\\s+|(?:Custom|Global)Log\\s+(?:\"[^\"]*\"|\\S+)\\s+|escape=\\w+\\s+");
  private static final Pattern GAP = Pattern.compile("(?:\\s|#.*\\R)++");
  private static final Pattern NGINX = Pattern.compile("\\$(?:\\{(\\w+)}|(\\w+))");
  private static final Pattern APACHE =
      Pattern.compile("%(?:!?\\d{3}(?:,\\d{3})*)?[<>]?(?:\\{([^}]*)})?[<>]?(\\^\\w\\w|[a-zA-Z%])");
  private static final Map<String, String> APACHE_NAMES =
      Map.ofEntries(
          Map.entry("a", "remote_addr"),
          Map.entry("h", "remote_host"),
          Map.entry("r", "request"),
          Map.entry("m", "request_method"),
          Map.entry("U", "uri"),
          Map.entry("q", "query_string"),
          Map.entry("H", "server_protocol"),
          Map.entry("s", "status"),
          Map.entry("b", "body_bytes_sent"),
          Map.entry("B", "body_bytes_sent"),
          Map.entry("O", "bytes_sent"),
          Map.entry("v", "server_name"),
          Map.entry("V", "host"),
          Map.entry("D", "duration_us"),
          Map.entry("T", "request_time"),
          Map.entry("t", "time_local"));

  private PatternSyntax() {}

  /** The first part has no variable: it holds the text before the first one. */
  static List<Part> parts(String configured) {
    String text = unquote(configured.strip().replaceAll("\\\\\\r?\\n", ""));
    boolean nginx = NGINX.matcher(text).find();
    Matcher variable = (nginx ? NGINX : APACHE).matcher(text);
    List<Part> parts = new ArrayList<>();
    String key = "";
    String shape = "";
    int end = 0;
    while (variable.find()) {
      String between = text.substring(end, variable.start());
      end = variable.end();
      String next = nginx ? nginxKey(variable) : apacheKey(variable);
      String nextShape = shapeOf(next, nginx ? null : variable.group(1));
      if (!nginx && next.equals("time_local") && key.equals(next)) {
        // Apache builds a finer time from several directives in a row.
        shape += between + nextShape;
      } else if (!next.equals("is_args")) {
        parts.add(new Part(key, shape, between));
        key = next;
        shape = nextShape;
      }
    }
    parts.add(new Part(key, shape, text.substring(end)));
    return parts;
  }

  private static String nginxKey(Matcher variable) {
    return variable.group(1) != null ? variable.group(1) : variable.group(2);
  }

  private static String apacheKey(Matcher directive) {
    String argument = directive.group(1);
    String letter = directive.group(2);
    if (argument == null) {
      return APACHE_NAMES.getOrDefault(letter, "%" + letter);
    }
    return switch (letter) {
      case "i" -> "http_" + argument;
      case "o" -> "sent_http_" + argument;
      case "e" -> argument.equals("UNIQUE_ID") ? "unique_id" : "env_" + argument;
      case "T" -> argument.equals("s") ? "request_time" : "duration_" + argument;
      case "t" -> "time_local";
      case "a", "h" -> "remote_host";
      default -> "%" + letter;
    };
  }

  /**
   * The punctuation that a time or a request line has inside it, which must not be taken for its
   * end.
   */
  private static String shapeOf(String key, @Nullable String strftime) {
    if (key.equals("time_iso8601")) {
      return "--:::";
    }
    if (key.equals("request")) {
      return "  ";
    }
    if (!key.equals("time_local")) {
      return "";
    }
    return strftime == null
        ? "//::: "
        : strftime.replaceFirst("^(begin|end):", "").replace("%T", "::").replace("%F", "--");
  }

  private static String unquote(String text) {
    Matcher directive = DIRECTIVE.matcher(text);
    boolean named = directive.lookingAt();
    String rest = named ? text.substring(directive.end()) : text;
    StringBuilder joined = new StringBuilder();
    int at = 0;
    int strings = 0;
    while (at < rest.length() && (rest.charAt(at) == '\'' || rest.charAt(at) == '"')) {
      int close = at + 1;
      while (close < rest.length() && rest.charAt(close) != rest.charAt(at)) {
        close += rest.charAt(close) == '\\' ? 2 : 1;
      }
      joined.append(rest, at + 1, Math.min(close, rest.length()));
      strings++;
      at = Math.min(close + 1, rest.length());
      Matcher gap = GAP.matcher(rest).region(at, rest.length());
      at = gap.lookingAt() ? gap.end() : at;
    }
    // Without the directive, "$a" "$b" is the format itself, and its quotes are in the log.
    boolean wrapped =
        strings > 0
            && rest.substring(at).matches("(;|[\\w-]+|env=\\S+)?(\\s*#.*)?")
            && (named || strings == 1 || rest.startsWith("'"));
    return unescape(wrapped ? joined.toString() : rest.replaceFirst(named ? ";$" : "$^", ""));
  }

  private static String unescape(String text) {
    return text.replace("\\t", "\t").replace("\\n", "").replaceAll("\\\\([\"'\\\\])", "$1");
  }
}
