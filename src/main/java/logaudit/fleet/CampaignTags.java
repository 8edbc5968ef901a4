package logaudit.fleet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;
import logaudit.base.Hashes;
import logaudit.base.QueryTerms;

/** Tells the URLs that have a click id or a campaign's tag. For one thread. */
final class CampaignTags {
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)utm_.*|\\w{1,4}clid|[gw]braid|gad_source|srsltid|igsh(id)?|mc_[ce]id|_hsenc|li_fat_id|epik|etext|_openstat");

  private final QueryTerms terms = new QueryTerms();

  /** The hashes of names that did not match. A site has few, on very many URLs. */
  private final long[] otherNames = new long[256];

  boolean areIn(byte[] target) {
    terms.read(target, 0, target.length);
    for (int term = 0; term < terms.size(); term++) {
      int from = terms.start(term);
      int to = terms.equalsSign(term);
      long hash = Hashes.of(target, from, to);
      int slot = (int) hash & (otherNames.length - 1);
      if (otherNames[slot] != hash) {
        if (NAME.matcher(new String(target, from, to - from, ISO_8859_1)).matches()) {
          return true;
        }
        otherNames[slot] = hash;
      }
    }
    return false;
  }
}
