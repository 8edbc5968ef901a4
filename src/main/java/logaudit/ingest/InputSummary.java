package logaudit.ingest;

import java.util.List;
import logaudit.base.Finding;

/**
 * What became of the lines that are part of no request, and what reading had to assume.
 *
 * @param layers the lanes that were taken for inner layers
 */
public record InputSummary(
    List<String> formats,
    List<Rejected> unreadable,
    long internal,
    long duplicates,
    List<String> layers,
    List<String> notes,
    List<String> assumptions,
    List<Finding> findings) {}
