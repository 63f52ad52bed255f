package io.forager.scan.internal.expr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells values as a cast to STRING does. */
public final class ValueText {
  private ValueText() {}

  public static String of(DataType type, @Nullable Object value) {
    if (value == null) {
      return "null";
    }
    return switch (type.kind()) {
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case BINARY -> new String((byte[]) value, UTF_8);
      case TIMESTAMP ->
          DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value).replace('T', ' ');
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> IntervalText.of(type, Values.count(value));
      case ARRAY ->
          ((List<?>) value)
              .stream().map(element -> of(type.child(0), element)).collect(joining(", ", "[", "]"));
      case MAP ->
          ((Map<?, ?>) value)
              .entrySet().stream()
                  .map(
                      entry ->
                          of(type.child(0), entry.getKey())
                              + " -> "
                              + of(type.child(1), entry.getValue()))
                  .collect(joining(", ", "{", "}"));
      case STRUCT ->
          type.fields().stream()
              .map(field -> of(field.type(), ((Map<?, ?>) value).get(field.name())))
              .collect(joining(", ", "{", "}"));
      default -> value.toString();
    };
  }
}
