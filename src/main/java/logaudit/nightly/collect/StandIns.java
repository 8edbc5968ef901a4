package logaudit.nightly.collect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import logaudit.base.FileType;
import logaudit.base.csv.Secrets;
import logaudit.robots.Escapes;
import logaudit.robots.Rule;
import logaudit.robots.RuleSet;

/**
 * Replaces the secrets in a URL by digests under the state's random key. Equal URLs stay equal and
 * different ones different, so counts hold, and each rule of robots.txt matches as it did.
 */
final class StandIns {
  /** A web token starts like this, so reports hide a stand-in wherever it stands. */
  private static final String START = "eyJ";

  /** They spell no word that a rule or a parameter's name could hold. */
  private static final String LETTERS = "BCDFGHJKLMNPQRVZ";

  private static final int LENGTH = 20;
  private static final int MAX_REMEMBERED_CHARS = 4_000_000;
  private static final Pattern EXTENSION = Pattern.compile("\\.\\w{1,8}$");

  private final Secrets secrets;
  private final Mac mac;
  private final RuleSet rules;

  /** Most URLs come many times, and searching one is slow. */
  private final Map<String, String> remembered = new HashMap<>();

  private int rememberedChars;

  StandIns(Secrets secrets, byte[] key, Collection<String> patterns) {
    this.secrets = secrets;
    try {
      mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    List<Rule> numbered = new ArrayList<>();
    patterns.forEach(pattern -> numbered.add(new Rule(numbered.size(), "", false, pattern)));
    rules = RuleSet.of(numbered);
  }

  /** The text has one char for each byte. */
  String conceal(String url) {
    String concealed = remembered.get(url);
    if (concealed == null) {
      concealed = search(url);
      rememberedChars += url.length() + 2 * LENGTH;
      if (rememberedChars > MAX_REMEMBERED_CHARS) {
        remembered.clear();
        rememberedChars = 0;
      }
      remembered.put(url, concealed);
    }
    return concealed;
  }

  private String search(String url) {
    String plain = secrets.replace(url, this::digest);
    if (plain.equals(url)) {
      return url;
    }
    Treatment treatment = treatment(url);
    if (treatment.equals(treatment(plain))) {
      return plain;
    }
    BitSet published = published(url, treatment);
    String partial = secrets.replace(url, value -> digestAround(value, url, published));
    // A true verdict comes first. Reports hide the value all the same.
    return treatment.equals(treatment(partial)) ? partial : url;
  }

  /** All that a verdict takes from a URL. */
  private record Treatment(List<Rule> matching, FileType type) {}

  private Treatment treatment(String url) {
    byte[] target = url.getBytes(ISO_8859_1);
    return new Treatment(rules.matching(Escapes.normalised(target)), FileType.of(target));
  }

  /** The places that a matching rule spells out, which robots.txt has made public anyway. */
  private static BitSet published(String url, Treatment treatment) {
    BitSet places = new BitSet();
    for (Rule rule : treatment.matching) {
      for (String piece : rule.path().split("\\*|\\$$", -1)) {
        for (int at = url.indexOf(piece); at >= 0 && !piece.isEmpty(); ) {
          places.set(at, at + piece.length());
          at = url.indexOf(piece, at + 1);
        }
      }
    }
    Matcher extension = EXTENSION.matcher(url.split("\\?", -1)[0]);
    if (treatment.type != FileType.PAGE && extension.find()) {
      places.set(extension.start(), extension.end());
    }
    return places;
  }

  /** Keeps the published parts of a value, and replaces each run between them. */
  private String digestAround(String value, String url, BitSet published) {
    BitSet kept = new BitSet();
    for (int at = url.indexOf(value); at >= 0; at = url.indexOf(value, at + value.length())) {
      kept.or(published.get(at, at + value.length()));
    }
    String digest = digest(value);
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < value.length(); at++) {
      if (kept.get(at)) {
        text.append(value.charAt(at));
      } else if (at == 0 || kept.get(at - 1)) {
        text.append(digest);
      }
    }
    return text.toString();
  }

  private String digest(String value) {
    byte[] bytes = mac.doFinal(value.getBytes(ISO_8859_1));
    StringBuilder text = new StringBuilder(START);
    for (int at = 0; at < LENGTH; at++) {
      text.append(LETTERS.charAt(Math.floorMod(bytes[at], LETTERS.length())));
    }
    return text.toString();
  }
}
