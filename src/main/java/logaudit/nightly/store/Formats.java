package logaudit.nightly.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;

/** Brings a database to the present format, by one script for each format. */
final class Formats {
  static final int LATEST = 2;

  private Formats() {}

  /** All the steps commit together, so a kill leaves the old format whole. */
  static void upgrade(Database db) throws IOException {
    for (long format = db.number("PRAGMA user_version") + 1; format <= LATEST; format++) {
      try (InputStream script = Formats.class.getResourceAsStream("format-" + format + ".sql")) {
        db.script(new String(script.readAllBytes(), UTF_8));
      }
      if (format == 2) {
        new StoredFiles(db).digestHeads();
      }
      db.script("PRAGMA user_version = " + format);
    }
    db.commit();
  }
}
