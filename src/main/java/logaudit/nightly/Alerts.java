package logaudit.nightly;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import logaudit.base.Printable;
import logaudit.base.UserError;

/**
 * What the user must be told. An alert is kept until it is printed, and each topic is told once.
 */
record Alerts(Database db) {
  void raise(String topic, String text) {
    db.update("INSERT OR IGNORE INTO alerts VALUES (?, ?, 0)", topic, text);
  }

  void print(PrintWriter out, Path index) {
    List<String> texts = db.texts("SELECT text FROM alerts WHERE printed = 0 ORDER BY rowid");
    if (texts.isEmpty()) {
      return;
    }
    texts.forEach(text -> out.print(Printable.of(text) + "\n"));
    out.print("\nReports: " + Printable.of(index.toString()) + "\n");
    if (out.checkError()) {
      throw new UserError("cannot write the output. The next run will print it again.");
    }
    db.update("UPDATE alerts SET printed = 1 WHERE printed = 0");
    db.commit();
  }
}
