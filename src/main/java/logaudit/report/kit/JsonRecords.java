package logaudit.report.kit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import logaudit.base.Address;
import logaudit.base.Words;
import org.jspecify.annotations.Nullable;

/**
 * Writes records, and the collections and plain values in them. It reads the few of Jackson's
 * annotations that our records have. Jackson's own mapper would take as long to start as 100,000
 * lines take to audit.
 */
final class JsonRecords {
  /** With a prefix, the value is a record or a map whose members stand in its place. */
  private record Member(String name, Method getter, @Nullable String prefix, boolean unlessEmpty) {}

  private static final ClassValue<List<Member>> MEMBERS =
      new ClassValue<>() {
        @Override
        protected List<Member> computeValue(Class<?> type) {
          return membersOf(type);
        }
      };

  private JsonRecords() {}

  static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof Boolean) {
      out.writeObject(value);
    } else if (value instanceof Enum<?> constant) {
      out.writeString(Words.label(constant));
    } else if (value instanceof Instant || value instanceof Address) {
      out.writeString(value.toString());
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      out.writeStartObject();
      writeMembers("", value, out);
      out.writeEndObject();
    }
  }

  private static void writeMembers(String prefix, Object owner, JsonGenerator out)
      throws IOException {
    if (owner instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(entry.getValue(), out);
      }
      return;
    }
    for (Member member : MEMBERS.get(owner.getClass())) {
      Object value = get(member.getter, owner);
      if (member.prefix != null && value != null) {
        writeMembers(prefix + member.prefix, value, out);
      } else if (member.prefix == null
          && !(member.unlessEmpty && value instanceof Collection<?> items && items.isEmpty())) {
        out.writeFieldName(prefix.concat(member.name));
        write(value, out);
      }
    }
  }

  private static @Nullable Object get(Method getter, Object owner) {
    try {
      return getter.invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Its components, then the methods that are marked as properties, by their index. */
  private static List<Member> membersOf(Class<?> type) {
    if (!type.isRecord()) {
      throw new IllegalArgumentException(type + " has no form in JSON");
    }
    List<Member> members = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      if (!component.getAccessor().isAnnotationPresent(JsonIgnore.class)) {
        members.add(member(component.getAccessor()));
      }
    }
    Arrays.stream(type.getDeclaredMethods())
        .filter(method -> method.isAnnotationPresent(JsonProperty.class))
        .sorted(
            Comparator.comparingInt(
                    (Method method) -> method.getAnnotation(JsonProperty.class).index())
                .thenComparing(Method::getName))
        .forEach(method -> members.add(member(method)));
    return members;
  }

  private static Member member(Method getter) {
    getter.setAccessible(true);
    JsonUnwrapped unwrapped = getter.getAnnotation(JsonUnwrapped.class);
    StringBuilder name = new StringBuilder();
    for (char letter : getter.getName().toCharArray()) {
      name.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toLowerCase(letter));
    }
    return new Member(
        name.toString(),
        getter,
        unwrapped == null ? null : unwrapped.prefix(),
        getter.isAnnotationPresent(JsonInclude.class));
  }
}
