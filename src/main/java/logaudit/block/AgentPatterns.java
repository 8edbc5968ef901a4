package logaudit.block;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logaudit.base.Mergeable;
import logaudit.crawler.Crawler;
import logaudit.judge.Judged;

/**
 * The patterns that recognise one crawler's User-Agent header. Each holds the name with what stands
 * on both sides of it, so it matches a claim and not a sibling's name or a mention. Where such a
 * pattern could catch somebody else, the whole header takes its place.
 */
final class AgentPatterns implements Mergeable<AgentPatterns> {
  private static final long serialVersionUID = 1;
  private static final int MAX_WHOLE_HEADERS = 24;
  private static final int MAX_REMEMBERED = 16;
  private static final String BROWSER = "Mozilla/";
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z0-9][\\w .-]{2,}");

  private final Crawler crawler;
  private final boolean namedByUser;
  private final Bystanders bystanders;
  private final String name;
  private final Pattern claim;

  /** There are only so many ways to stand around a name, so none is ever dropped for room. */
  private final Set<Wildcard> forms = new HashSet<>();

  private final BusiestSample wholeHeaders = new BusiestSample(MAX_WHOLE_HEADERS);
  private final Map<Wildcard, Boolean> vetted = new HashMap<>();

  /** The user may name a tool, such as curl, although people use it too. */
  AgentPatterns(Crawler crawler, boolean namedByUser, Bystanders bystanders) {
    this.crawler = crawler;
    this.namedByUser = namedByUser;
    this.bystanders = bystanders;
    name = crawler.uaContains().replaceFirst("[/;]$", "");
    claim =
        Pattern.compile(
            "(?i)(^|compatible; ?|; ?|\\(|\\) )" + Pattern.quote(name) + "([/;)]| [(+]|$)");
  }

  /** False for a token that never fetches, and for a row such as "(no user agent)". */
  boolean hasName() {
    return crawler.known() ? !name.isEmpty() : PLAIN_NAME.matcher(crawler.name()).matches();
  }

  /** Takes a request that is known to bear the crawler's name. */
  void add(Judged judged) {
    String header = judged.request.line.agent;
    if (hasName() && !addForm(header) && isSafe(Wildcard.of(header))) {
      wholeHeaders.offer(header, judged);
    }
  }

  /** With a known crawler's usual headers too, which the log may not have shown yet. */
  List<Wildcard> patterns() {
    List<String> whole = new ArrayList<>(wholeHeaders.items());
    if (crawler.known() && hasName()) {
      String example = crawler.exampleAgent();
      List<String> usual = new ArrayList<>(List.of(example, name + "/1.0"));
      for (String end : example.isEmpty() ? List.of("/1.0)", ";)", ")") : List.of("/1.0)")) {
        usual.add(BROWSER + "5.0 (compatible; " + name + end);
      }
      for (String header : usual) {
        if (bystanders.belongsTo(header, crawler)
            && !addForm(header)
            && isSafe(Wildcard.of(header))) {
          whole.add(header);
        }
      }
    }
    return Stream.concat(
            forms.stream().sorted(Comparator.comparing(Wildcard::toString)),
            whole.stream().distinct().map(Wildcard::of))
        .toList();
  }

  private boolean addForm(String header) {
    Matcher found = claim.matcher(header);
    if (!found.find() || (found.start() > 0 && !header.startsWith(BROWSER))) {
      return false;
    }
    List<String> pieces = new ArrayList<>(found.start() == 0 ? List.of() : List.of(BROWSER));
    pieces.add(found.group(1).toLowerCase(Locale.ROOT) + name + found.group(2));
    if (!found.group(2).isEmpty()) {
      pieces.add("");
    }
    Wildcard form = new Wildcard(List.copyOf(pieces), true);
    if (forms.contains(form) || isSafe(form)) {
      forms.add(form);
      return true;
    }
    return false;
  }

  private boolean isSafe(Wildcard pattern) {
    if (vetted.size() > MAX_REMEMBERED) {
      vetted.clear();
    }
    return vetted.computeIfAbsent(
        pattern,
        unused ->
            pattern.isWritable()
                && (namedByUser || !bystanders.mightBeCaughtBy(pattern))
                && !bystanders.areCaughtBy(pattern, crawler));
  }

  @Override
  public void merge(AgentPatterns other) {
    forms.addAll(other.forms);
    wholeHeaders.merge(other.wholeHeaders);
  }
}
