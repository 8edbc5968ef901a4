package logaudit;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the code to the package map in docs/architecture.md, which is therefore always true. */
class PackageArrowsTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `([\\w.]+)` \\|[^|]*\\|([^|]*)\\|$");
  private static final String ROOT = "logaudit.";

  /** Each package, sub-packages too, with those that it names and all that they may use. */
  private static Map<String, Set<String>> allowed() throws IOException {
    Map<String, Set<String>> allowed = new HashMap<>();
    String page = Files.readString(Path.of("docs/architecture.md"));
    Matcher row = ROW.matcher(page.split("(?m)^## Packages$", 2)[1].split("(?m)^## ", 2)[0]);
    while (row.find()) {
      Set<String> uses = new HashSet<>(List.of("base", row.group(1)));
      for (String named : row.group(2).replace("`", "").strip().split(", ", -1)) {
        if (named.equals("all above")) {
          uses.addAll(allowed.keySet());
        } else if (!named.isEmpty()) {
          assertThat(allowed).as("arrows from " + row.group(1) + " point up").containsKey(named);
          uses.addAll(allowed.get(named));
        }
      }
      allowed.put(row.group(1), uses);
    }
    return allowed;
  }

  @Test
  void packagesUseOnlyWhatTheMapAllows() throws IOException {
    Map<String, Set<String>> allowed = allowed();
    var classes =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("logaudit");
    assertThat(classes).isNotEmpty();
    Set<String> stray = new TreeSet<>();
    for (JavaClass source : classes) {
      assertThat(allowed).containsKey(part(source));
      source.getDirectDependenciesFromSelf().stream()
          .map(dependency -> dependency.getTargetClass().getBaseComponentType())
          .filter(target -> target.getPackageName().startsWith(ROOT))
          .filter(target -> !allowed.get(part(source)).contains(part(target)))
          .forEach(target -> stray.add(source.getName() + " uses " + target.getName()));
    }
    assertThat(stray).isEmpty();
  }

  @Test
  void theMachineryKnowsNoDomain() throws IOException {
    assertThat(allowed().get("shuffle")).containsExactlyInAnyOrder("shuffle", "base");
  }

  private static String part(JavaClass type) {
    return type.getPackageName().substring(ROOT.length());
  }
}
