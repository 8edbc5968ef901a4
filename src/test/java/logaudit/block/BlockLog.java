package logaudit.block;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes requests as nginx's JSON log, a minute apart so that none is another's copy. */
final class BlockLog {
  record Visit(String host, String agent, String target) {}

  private BlockLog() {}

  static Path write(Path folder, List<Visit> visits) throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<String> lines = new ArrayList<>();
    for (Visit visit : visits) {
      Instant time = Instant.parse("2026-08-06T10:00:00Z").plusSeconds(60L * lines.size());
      lines.add(
          json.writeValueAsString(
              Map.of(
                  "time_iso8601",
                  time.toString(),
                  "remote_addr",
                  "203.0.113.7",
                  "host",
                  visit.host,
                  "request_method",
                  "GET",
                  "request_uri",
                  visit.target,
                  "status",
                  200,
                  "http_user_agent",
                  visit.agent)));
    }
    return Files.write(folder.resolve("access.json"), lines);
  }
}
