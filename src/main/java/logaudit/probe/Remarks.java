package logaudit.probe;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import logaudit.base.Finding;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import org.jspecify.annotations.Nullable;

/** Collects the findings and notes of one probe. */
final class Remarks {
  private final String crawler;
  private final List<Finding> findings = new ArrayList<>();
  private final List<String> notes;

  Remarks(ProbingCrawler crawler) {
    this.crawler = crawler.name();
    notes = new ArrayList<>(crawler.notes());
  }

  String crawler() {
    return crawler;
  }

  void find(FindingCode code, Severity severity, String message, String remedy) {
    find(code, severity, null, message, remedy);
  }

  void find(
      FindingCode code, Severity severity, @Nullable Integer line, String message, String remedy) {
    findings.add(new Finding(code, severity, crawler, line, message, remedy));
  }

  /** For what is worth knowing and is no fault. */
  void note(String sentence) {
    notes.add(sentence);
  }

  /** Gravest first. */
  List<Finding> findings() {
    return findings.stream().distinct().sorted(Comparator.comparing(Finding::severity)).toList();
  }

  List<String> notes() {
    return notes.stream().distinct().toList();
  }
}
