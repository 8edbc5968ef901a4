package logaudit.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Writes the licences and notices of the libraries on the class path into one file. */
public final class Notices {
  private static final Pattern NOTICE_FILE =
      Pattern.compile("(?i).*(licen[cs]e|notice|copying)[^/]*(?<!\\.class)");

  /** The Apache licence's text is logaudit's own, and 0BSD asks for no notice. */
  private static final Pattern NEEDS_NO_TEXT = Pattern.compile("Apache|0BSD");

  private static final String INTRODUCTION =
      """
      logaudit.jar includes these libraries. Where one offers the Apache License 2.0 among others, it
      is used under that licence. The libraries' own notices follow the list.

      """;

  /** One line of the list that packaging/libraries.ftl lays out. */
  private record Library(String group, String name, String version, String licence, String url) {
    static Library parse(String line) {
      String[] cells = line.split("\t", -1);
      return new Library(cells[0], cells[1], cells[2], cells[3], cells[4]);
    }

    boolean owns(Path jar) {
      return jar.getParent().endsWith(Path.of(name, version));
    }

    /** A kept file serves the library of its name, and those whose names continue it. */
    boolean isServedBy(Path keptFile) {
      return (name + "-").startsWith(keptFile.getFileName().toString().replace(".txt", "-"));
    }
  }

  private record Notice(String text, Set<String> libraries) {}

  private Notices() {}

  /** Takes the list of libraries, the folder of notices that their jars lack, and the output. */
  public static void main(String[] args) throws IOException {
    StringBuilder out = new StringBuilder(INTRODUCTION);
    Map<String, Notice> byWords = new LinkedHashMap<>();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      Library library = Library.parse(line);
      out.append(
          "%s:%s:%s\n  %s\n  %s\n"
              .formatted(
                  library.group, library.name, library.version, library.licence, library.url));
      for (String text : texts(library, Path.of(args[1]))) {
        byWords
            .computeIfAbsent(
                text.replaceAll("\\s", ""), words -> new Notice(text, new LinkedHashSet<>()))
            .libraries
            .add(library.name);
      }
    }
    for (Notice notice : byWords.values()) {
      out.append("\n" + "=".repeat(80) + "\nFrom " + String.join(", ", notice.libraries) + ":\n\n");
      out.append(notice.text.replace("\r", "").stripTrailing()).append('\n');
    }
    Path file = Path.of(args[2]);
    Files.createDirectories(file.getParent());
    Files.writeString(file, out);
  }

  private static List<String> texts(Library library, Path keptFolder) throws IOException {
    List<String> texts = new ArrayList<>();
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (library.owns(Path.of(jar))) {
        texts.addAll(noticesIn(jar));
      }
    }
    try (Stream<Path> kept = Files.list(keptFolder)) {
      for (Path file : kept.filter(library::isServedBy).sorted().toList()) {
        texts.add(Files.readString(file));
      }
    }
    if (texts.isEmpty() && !NEEDS_NO_TEXT.matcher(library.licence).find()) {
      throw new IllegalStateException(
          "%s (%s) has no licence in its jar. Save its licence as %s/%1$s.txt."
              .formatted(library.name, library.licence, keptFolder));
    }
    return texts;
  }

  private static List<String> noticesIn(String jar) throws IOException {
    List<String> texts = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : zip.stream().toList()) {
        if (NOTICE_FILE.matcher(entry.getName()).matches()) {
          texts.add(new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
        }
      }
    }
    return texts;
  }
}
