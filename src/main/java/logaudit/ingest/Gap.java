package logaudit.ingest;

import java.io.Serializable;
import java.time.Instant;

/** A silence in all traffic. */
public record Gap(Instant start, Instant end) implements Serializable {}
