package logaudit.base.csv;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the secret and personal values in a URL: rules/secret-parameters.csv, and their looks. */
public final class Secrets implements Serializable {
  /** Hides nothing. */
  public static final Secrets SHOWN = new Secrets(Map.of());

  public static final String HIDDEN = "(hidden)";

  private static final long serialVersionUID = 1;

  /** A value may be a URL with parameters of its own, encoded once more at each level. */
  private static final int MAX_NESTING = 3;

  private static final Pattern TERM = Pattern.compile("(?<=[?&;#])(?:([^=?&;#]*+)=)?+([^&;#]*+)");
  private static final Pattern SEGMENT = Pattern.compile("(?<=/)[^/;]++");
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
  private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z]++|(?<=[a-z])(?=[A-Z])");

  // logo@2x.png is no mail address.
  private static final Pattern MAIL = Pattern.compile("\\w@(?!\\dx\\.)[\\w-]{1,63}+\\.[\\w-]{2}");
  private static final Pattern WEB_TOKEN = Pattern.compile("eyJ[\\w-]{10}");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern LONG_RUN = Pattern.compile("[A-Za-z0-9]{16,}+");
  private static final Pattern LETTER_BY_DIGIT = Pattern.compile("[A-Za-z]\\d|\\d[A-Za-z]");
  private static final Pattern KEY_ALPHABET = Pattern.compile("[\\w+/=-]{20,}+");
  private static final Pattern CASE_TURN = Pattern.compile("[a-z][A-Z\\d]|\\d[A-Za-z]");

  /** How a text of the table must fit a parameter's name. */
  private enum Match {
    NAME,
    WORD,
    PART
  }

  private final Map<Match, Set<String>> names;

  private Secrets(Map<Match, Set<String>> names) {
    this.names = names;
  }

  public static Secrets load(@Nullable Path rulesDir) {
    Map<Match, Set<String>> names = new EnumMap<>(Match.class);
    for (CsvRow row : RuleFiles.read("secret-parameters.csv", rulesDir, "texts")) {
      Set<String> texts =
          names.computeIfAbsent(
              row.choice("match", row.get("match"), Match.values()), unused -> new HashSet<>());
      row.words("texts").forEach(text -> texts.add(text.toLowerCase(Locale.ROOT)));
    }
    return new Secrets(names);
  }

  /** A URL, or a part of one, as a report may show it. */
  public String hide(String url) {
    return replace(url, value -> HIDDEN);
  }

  /** The URL with each secret value replaced by what {@code standIn} makes of it. */
  public String replace(String url, UnaryOperator<String> standIn) {
    return names.isEmpty() ? url : replace(url, standIn, MAX_NESTING);
  }

  private String replace(String url, UnaryOperator<String> standIn, int depth) {
    int query = url.indexOf('?') < 0 ? url.length() : url.indexOf('?');
    String shown = inPath(url.substring(0, query), standIn) + url.substring(query);
    return TERM.matcher(shown)
        .replaceAll(
            term -> {
              String name = term.group(1);
              String value = term.group(2);
              boolean secret =
                  !value.isEmpty()
                      && ((name != null && isSecretName(name)) || looksSecret(value, depth));
              String start =
                  name == null
                      ? ""
                      : (isPersonal(decoded(name)) ? standIn.apply(name) : name) + "=";
              return Matcher.quoteReplacement(start + (secret ? standIn.apply(value) : value));
            });
  }

  /** Paths are full of harmless hashes, so a key there counts only below a folder like /reset/. */
  private String inPath(String path, UnaryOperator<String> standIn) {
    StringBuilder shown = new StringBuilder();
    Matcher segment = SEGMENT.matcher(path);
    boolean belowSecretName = false;
    while (segment.find()) {
      String text = decoded(segment.group());
      boolean secret = isPersonal(text) || (belowSecretName && looksLikeKey(text));
      belowSecretName |= isSecretName(text);
      segment.appendReplacement(
          shown,
          Matcher.quoteReplacement(secret ? standIn.apply(segment.group()) : segment.group()));
    }
    return segment.appendTail(shown).toString();
  }

  private boolean isSecretName(String encoded) {
    List<String> words =
        WORD_BREAK
            .splitAsStream(decoded(encoded))
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList();
    String whole = String.join("", words);
    return texts(Match.NAME).contains(whole)
        || words.stream().anyMatch(texts(Match.WORD)::contains)
        || texts(Match.PART).stream().anyMatch(whole::contains);
  }

  private Set<String> texts(Match match) {
    return names.getOrDefault(match, Set.of());
  }

  private boolean looksSecret(String encoded, int depth) {
    String value = decoded(encoded);
    if (isPersonal(value)) {
      return true;
    }
    boolean isUrl = value.startsWith("/") || value.contains("://") || value.contains("?");
    boolean nests = depth > 0 && (isUrl || !value.equals(decoded(value)));
    return nests
        ? !replace(isUrl ? value : "?=" + value, unused -> "", depth - 1).endsWith(value)
        : looksLikeKey(value);
  }

  private static boolean isPersonal(String text) {
    return MAIL.matcher(text).find() || WEB_TOKEN.matcher(text).find();
  }

  /** Random text turns between letters, capitals and digits far more often than words do. */
  private static boolean looksLikeKey(String text) {
    return UUID.matcher(text).find()
        || LONG_RUN
            .matcher(text)
            .results()
            .anyMatch(run -> LETTER_BY_DIGIT.matcher(run.group()).results().count() > 1)
        || (KEY_ALPHABET.matcher(text).matches()
            && 5 * CASE_TURN.matcher(text).results().count() >= text.length());
  }

  // A malformed escape stays as it is, which URLDecoder would refuse.
  private static String decoded(String text) {
    return text.indexOf('%') < 0
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))));
  }
}
