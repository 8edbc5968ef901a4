package logaudit.crawler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AgentNamesTest {
  @Test
  void theLibrarysPatternsAreReadAsItsOwnParserWouldReadThem() throws IOException {
    try (InputStream file = ua_parser.Parser.class.getResourceAsStream("regexes.yaml")) {
      Map<String, Object> all = new org.yaml.snakeyaml.Yaml().load(file);

      assertThat(AgentNames.browserPatterns())
          .hasSizeGreaterThan(300)
          .isEqualTo(all.get("user_agent_parsers"));
    }
  }
}
