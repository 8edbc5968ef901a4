package logaudit.log;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logaudit.base.UserError;
import org.jspecify.annotations.Nullable;

/** The files that LOG arguments name, each once, however many names it has. */
public final class DistinctFiles<F extends DistinctFiles.Named> {
  /** How a file was reached. */
  public interface Named {
    String name();

    @Nullable String host();

    boolean inFolder();
  }

  /** Of two names for one file, the choice does not depend on their order. */
  private static final Comparator<Named> PREFERRED =
      Comparator.comparing((Named each) -> each.host() == null)
          .thenComparing(Named::inFolder)
          .thenComparing(Named::name);

  private final Map<Object, F> found = new HashMap<>();

  /** Files with equal identities are one. */
  public void add(Object identity, F file) {
    F other = found.getOrDefault(identity, file);
    if (file.host() != null && other.host() != null && !file.host().equals(other.host())) {
      throw new UserError(file.name() + " is given for two hosts. Give it once.");
    }
    found.put(identity, PREFERRED.compare(file, other) < 0 ? file : other);
  }

  /** Throws UserError if the arguments named none. */
  public List<F> sortedByName(List<String> arguments) {
    if (found.isEmpty()) {
      throw new UserError(
          "there is no file in " + String.join(", ", arguments) + ". Name an access log.");
    }
    return found.values().stream().sorted(Comparator.comparing(Named::name)).toList();
  }
}
