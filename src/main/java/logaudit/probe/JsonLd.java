package logaudit.probe;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logaudit.base.Finding.Severity;
import logaudit.base.FindingCode;
import logaudit.base.Words;
import logaudit.probe.Probe.StructuredData;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The JSON-LD blocks of a page. */
final class JsonLd {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private JsonLd() {}

  static StructuredData read(Document page) {
    Set<String> types = new LinkedHashSet<>();
    List<String> errors = new ArrayList<>();
    int number = 0;
    for (Element script : page.select("script[type~=(?i)^\\s*application/ld\\+json]")) {
      String block = "block " + ++number;
      try {
        JsonNode root = JSON.readTree(script.data());
        if (!root.isContainerNode()) {
          errors.add(block + " holds no JSON object");
        }
        collectTypes(root, types);
      } catch (JsonProcessingException e) {
        JsonLocation at = e.getLocation();
        errors.add(
            at == null
                ? block + " is too large or too deeply nested"
                : "%s is not JSON at its line %s, column %s"
                    .formatted(block, at.getLineNr(), at.getColumnNr()));
      }
    }
    return new StructuredData(List.copyOf(types), errors);
  }

  private static void collectTypes(JsonNode node, Set<String> types) {
    JsonNode type = node.path("@type");
    for (JsonNode name : type.isArray() ? type : List.of(type)) {
      if (name.isTextual()) {
        types.add(name.asText());
      }
    }
    for (JsonNode child : node) {
      // In a context, @type describes a term and not the page.
      if (!child.equals(node.path("@context"))) {
        collectTypes(child, types);
      }
    }
  }

  static void check(StructuredData data, String url, Remarks remarks) {
    if (!data.errors().isEmpty()) {
      remarks.find(
          FindingCode.STRUCTURED_DATA_INVALID,
          Severity.WARNING,
          "%s has JSON-LD that %s cannot read: %s."
              .formatted(url, remarks.crawler(), Words.list(data.errors(), 3)),
          "Correct the JSON. A comma too many and an unescaped quote are the usual causes.");
    }
  }
}
