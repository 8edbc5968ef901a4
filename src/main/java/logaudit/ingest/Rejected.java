package logaudit.ingest;

import java.io.Serializable;
import java.util.List;
import logaudit.log.line.Unreadable;

/** Unreadable lines of one kind, with the first few as file:line. */
public record Rejected(Unreadable reason, long lines, List<String> examples)
    implements Serializable {}
