package logaudit.nightly;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import logaudit.ingest.Settings;
import logaudit.log.LogSettings;
import logaudit.robots.RobotsSource;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a night.
 *
 * @param settings the audit's, but for its robots.txt versions and its range
 * @param options the other options that bear on reports; when they change, every day is redone
 * @param keep null keeps everything
 */
public record Job(
    List<String> logs,
    LogSettings logSettings,
    List<RobotsSource> robots,
    Settings settings,
    String options,
    Path state,
    Path out,
    Instant now,
    @Nullable Duration keep,
    boolean masksAddresses) {}
