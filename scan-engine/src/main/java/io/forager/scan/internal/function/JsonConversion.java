package io.forager.scan.internal.function;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.Field;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between JSON and values of a type, as Spark's from_json and to_json do. */
final class JsonConversion {

  /**
   * Stands for a value that does not fit its type. It spoils an array or map, but only one field of
   * a struct.
   */
  private static final Object MISFIT = new Object();

  private final TextOptions options;
  private final boolean omitsNulls;

  JsonConversion(TextOptions options) {
    this.options = options;
    omitsNulls = Boolean.parseBoolean(options.get("ignoreNullFields", "true"));
  }

  /** A struct from malformed text has NULL in all fields. */
  @Nullable Object read(JsonParser parser, Row row) throws IOException {
    DataType type = row.resultType();
    boolean lone =
        type.kind() == Kind.ARRAY
            && type.child(0).kind() == Kind.STRUCT
            && parser.isExpectedStartObjectToken();
    Object value = read(parser, lone ? type.child(0) : type);
    return value == MISFIT || value == null ? unreadable(type) : lone ? List.of(value) : value;
  }

  static boolean hasTextKeys(DataType type) {
    return (type.kind() != Kind.MAP || type.child(0).isText())
        && type.fields().stream().allMatch(field -> hasTextKeys(field.type()));
  }

  static @Nullable Object unreadable(DataType type) {
    return type.kind() == Kind.STRUCT ? Map.of() : null;
  }

  private @Nullable Object read(JsonParser parser, DataType type) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return null;
    }
    if (type.isText()) {
      return token == JsonToken.VALUE_STRING ? parser.getText() : JsonFunctions.copy(parser);
    }
    if (token.isScalarValue() && !type.isNested()) {
      return scalar(parser, type);
    }
    if (!type.isNested()
        || token != (type.kind() == Kind.ARRAY ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
      parser.skipChildren();
      return MISFIT;
    }
    if (type.kind() == Kind.ARRAY) {
      List<@Nullable Object> elements = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(read(parser, type.child(0)));
      }
      return elements.contains(MISFIT) ? MISFIT : elements;
    }
    return members(parser, type);
  }

  private Object members(JsonParser parser, DataType type) throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    boolean isMap = type.kind() == Kind.MAP;
    while (parser.nextValue() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      int field = isMap ? 1 : Field.indexOf(type.fields(), name);
      if (isMap || (field >= 0 && type.fields().get(field).name().equals(name))) {
        Object value = read(parser, type.child(field));
        members.put(name, value == MISFIT && !isMap ? null : value);
      } else {
        parser.skipChildren();
      }
    }
    return members.containsValue(MISFIT) ? MISFIT : members;
  }

  private @Nullable Object scalar(JsonParser parser, DataType type) throws IOException {
    JsonToken token = parser.currentToken();
    String text = parser.getText();
    boolean quoted = token == JsonToken.VALUE_STRING;
    if (type.kind() == Kind.BINARY) {
      try {
        return quoted ? Base64.getDecoder().decode(text) : MISFIT;
      } catch (IllegalArgumentException notBase64) {
        return MISFIT;
      }
    }
    if (type.kind() == Kind.TIMESTAMP && token == JsonToken.VALUE_NUMBER_INT) {
      return LocalDateTime.ofInstant(Instant.ofEpochSecond(parser.getLongValue()), options.zone);
    }
    boolean fits =
        switch (type.kind()) {
          case BOOLEAN -> token.isBoolean();
          case FLOAT, DOUBLE -> token.isNumeric() || text.matches("NaN|[+-]INF|[+-]?Infinity");
          case DECIMAL -> token.isNumeric() || quoted;
          case DATE, TIMESTAMP, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> quoted;
          default -> token == JsonToken.VALUE_NUMBER_INT;
        };
    Object value = fits ? options.parse(type, text) : null;
    return value == null ? MISFIT : value;
  }

  void write(Row row) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JsonFunctions.JSON.createGenerator(text)) {
      write(json, row.type(0), row.element(0));
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    row.setString(text.toString());
  }

  private void write(JsonGenerator json, DataType type, Element value) throws IOException {
    switch (value.isNull() ? Kind.VOID : type.kind()) {
      case VOID -> json.writeNull();
      case BOOLEAN -> json.writeBoolean(value.asLong() != 0);
      case TINYINT, SMALLINT, INT, BIGINT -> json.writeNumber(value.asLong());
      case FLOAT -> json.writeNumber((float) value.asDouble());
      case DOUBLE -> json.writeNumber(value.asDouble());
      case DECIMAL -> json.writeNumber(Values.decimal(value.vector(), value.index(), type.scale()));
      case BINARY -> json.writeBinary(((BytesVector) value.vector()).bytes(value.index()));
      case CHAR, VARCHAR, STRING, DATE, TIMESTAMP, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          json.writeString(options.spell(type, value));
      case ARRAY -> {
        json.writeStartArray();
        for (Element element : value.array()) {
          write(json, type.child(0), element);
        }
        json.writeEndArray();
      }
      case MAP -> {
        json.writeStartObject();
        for (Element entry : value.array()) {
          json.writeFieldName(entry.field(0).text(type.child(0)));
          write(json, type.child(1), entry.field(1));
        }
        json.writeEndObject();
      }
      case STRUCT -> {
        json.writeStartObject();
        for (int i = 0; i < type.fields().size(); i++) {
          if (!omitsNulls || !value.field(i).isNull()) {
            json.writeFieldName(type.fields().get(i).name());
            write(json, type.child(i), value.field(i));
          }
        }
        json.writeEndObject();
      }
    }
  }
}
