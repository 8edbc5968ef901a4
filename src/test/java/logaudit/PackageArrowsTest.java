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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the code to the package map in CONTRIBUTING.md, which is therefore always true. */
class PackageArrowsTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\|[^|]*\\|([^|]*)\\|$");

  @Test
  void packagesUseOnlyWhatTheMapAllows() throws IOException {
    Map<String, Set<String>> allowed = new HashMap<>();
    Matcher row = ROW.matcher(Files.readString(Path.of("CONTRIBUTING.md")));
    while (row.find()) {
      Set<String> uses = new HashSet<>(List.of(row.group(2).replace("`", "").strip().split(", ")));
      uses.remove("");
      uses.addAll(uses.remove("all above") ? allowed.keySet() : Set.of());
      assertThat(allowed.keySet())
          .as("arrows from " + row.group(1) + " point up the table")
          .containsAll(uses);
      uses.addAll(List.of("base", row.group(1)));
      allowed.put(row.group(1), uses);
    }
    var classes =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("logaudit");
    assertThat(classes).isNotEmpty();
    for (JavaClass source : classes) {
      assertThat(allowed).containsKey(part(source));
      List<String> used =
          source.getDirectDependenciesFromSelf().stream()
              .map(dependency -> dependency.getTargetClass().getBaseComponentType())
              .filter(target -> target.getPackageName().startsWith("logaudit."))
              .map(PackageArrowsTest::part)
              .toList();
      assertThat(allowed.get(part(source))).as(source.getName()).containsAll(used);
    }
  }

  private static String part(JavaClass type) {
    return type.getPackageName().split("\\.")[1];
  }
}
