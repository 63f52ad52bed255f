package io.forager.scan.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.TextParsing;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Values;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The options of a function that reads or writes JSON or CSV. One that it lacks is an error. */
final class TextOptions {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXXXX", Locale.US);

  final ZoneId zone;
  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<DataType, TimePattern> patterns = new HashMap<>();

  /** Reads the constant map that a call may have as its last argument, at {@code position}. */
  TextOptions(Arguments call, int position, boolean parses, String... others) {
    zone = call.exprs().zone();
    if (call.count() > position) {
      DataType texts = DataType.map(DataType.STRING, DataType.STRING);
      call.require(call.type(position).equals(texts));
      if (call.constant(position, texts) instanceof Map<?, ?> given) {
        given.forEach((key, value) -> values.put(key.toString(), String.valueOf(value)));
      }
    }
    values.remove("mode", "PERMISSIVE");
    List<String> known = new ArrayList<>(List.of("dateFormat", "timestampFormat"));
    known.addAll(List.of(others));
    for (String name : values.keySet()) {
      if (known.stream().noneMatch(name::equalsIgnoreCase)) {
        throw new ForagerException(
            ErrorCode.UNSUPPORTED,
            "The option "
                + name
                + " is not supported here; these are: "
                + String.join(", ", known));
      }
    }
    for (DataType type : List.of(DataType.DATE, DataType.TIMESTAMP)) {
      String pattern = values.get(type + "Format");
      if (pattern != null) {
        patterns.put(type, TimePattern.of(pattern, parses));
      }
    }
  }

  String get(String name, String usual) {
    return values.getOrDefault(name, usual);
  }

  /** The value of a flat type that a text spells, or null. */
  @Nullable Object parse(DataType type, String text) {
    TimePattern pattern = patterns.get(type);
    if (pattern != null) {
      try {
        LocalDateTime time = Values.dateTime(pattern.parse(text, zone));
        return type.equals(DataType.DATE) ? time.toLocalDate() : time;
      } catch (DateTimeException e) {
        return null;
      }
    }
    byte[] bytes = text.getBytes(UTF_8);
    FlatVector value = FlatVector.create(type, 1);
    return TextParsing.parse(type, bytes, 0, bytes.length, zone, value, 0)
        ? Values.get(type, value, 0)
        : null;
  }

  String spell(DataType type, Element value) {
    TimePattern pattern = patterns.get(type);
    boolean date = type.equals(DataType.DATE);
    if (pattern != null) {
      return pattern.format(value.asLong() * (date ? Values.MICROS_PER_DAY : 1), zone);
    }
    return type.equals(DataType.TIMESTAMP)
        ? TIME.format(Values.dateTime(value.asLong()).atZone(zone))
        : value.text(type);
  }
}
