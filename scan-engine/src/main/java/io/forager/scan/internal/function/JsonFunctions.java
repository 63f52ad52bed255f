package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.forager.catalog.DataType;
import io.forager.scan.internal.function.RowKernel.Mode;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions of JSON text. Malformed text gives NULL. */
final class JsonFunctions {
  /** Single quotes and raw control characters in strings are accepted, as in Hive and Spark. */
  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  /** Makes a result, as {@link Values} spells it, from a parser that stands at its first token. */
  @FunctionalInterface
  private interface Reader {
    @Nullable Object read(JsonParser parser, Row row) throws IOException;
  }

  private JsonFunctions() {}

  static void declare(Functions functions) {
    functions
        .declare(
            "get_json_object",
            "json, path",
            "The text at a path of $, .name, ['name'], [index] and [*].")
        .overload(
            STRING,
            List.of(STRING, STRING),
            reading((parser, row) -> row.derive(1, JsonPath.class, JsonPath::new).extract(parser)));
    functions
        .declare(
            "json_field", "json, key", "The text of an object's member, as json_tuple gives it.")
        .overload(STRING, List.of(STRING, STRING), reading(JsonFunctions::field));
    functions
        .declare(
            "from_json",
            "json, schema[, options]",
            "The value of a constant schema, such as 'a INT, b ARRAY<STRING>'. What does not fit it is NULL.")
        .built(
            2,
            3,
            call -> {
              DataType type = call.type(1);
              call.require(type.isNested() && JsonConversion.hasTextKeys(type));
              call.coerce(0, STRING);
              JsonConversion conversion = new JsonConversion(new TextOptions(call, 2, true));
              return Builtin.of("from_json", Mode.STRICT, reading(conversion::read))
                  .call(type, call.without(1));
            });
    functions
        .declare("schema_of_json", "json", "The schema of a text, as from_json takes one.")
        .overload(STRING, List.of(STRING), JsonSchema::describe);
    functions
        .declare(
            "to_json",
            "x[, options]",
            "A struct, map or array as JSON, without the fields that are NULL.")
        .built(
            1,
            2,
            call -> {
              call.require(call.type(0).isNested());
              TextOptions options = new TextOptions(call, 1, false, "ignoreNullFields");
              return Builtin.of("to_json", Mode.STRICT, new JsonConversion(options)::write)
                  .call(STRING, call.list());
            });
    functions
        .declare("json_array_length", "json", "The number of an array's elements.")
        .overload(INT, List.of(STRING), reading(JsonFunctions::arrayLength));
    functions
        .declare("json_object_keys", "json", "The keys of an object.")
        .overload(DataType.array(STRING), List.of(STRING), reading(JsonFunctions::keys));
  }

  /** Passes the present value, and returns it as JSON without white space. */
  static String copy(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = JSON.createGenerator(text)) {
      generator.copyCurrentStructure(parser);
    }
    return text.toString();
  }

  private static RowFunction reading(Reader reader) {
    return row -> {
      Object value;
      try (JsonParser parser = JSON.createParser(row.data(0), row.start(0), row.length(0))) {
        value = parser.nextToken() == null ? null : reader.read(parser, row);
      } catch (IOException malformed) {
        value = JsonConversion.unreadable(row.resultType());
      }
      row.set(value);
    };
  }

  private static @Nullable String field(JsonParser parser, Row row) throws IOException {
    String key = row.derive(1, String.class, Function.identity());
    String text = null;
    if (parser.isExpectedStartObjectToken()) {
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        if (parser.nextToken() != JsonToken.VALUE_NULL && key.equals(parser.currentName())) {
          text = parser.hasToken(JsonToken.VALUE_STRING) ? parser.getText() : copy(parser);
        }
        parser.skipChildren();
      }
    }
    return text;
  }

  private static @Nullable Integer arrayLength(JsonParser parser, Row row) throws IOException {
    if (!parser.isExpectedStartArrayToken()) {
      return null;
    }
    int length = 0;
    for (; parser.nextToken() != JsonToken.END_ARRAY; length++) {
      parser.skipChildren();
    }
    return length;
  }

  private static @Nullable List<String> keys(JsonParser parser, Row row) throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      return null;
    }
    List<String> keys = new ArrayList<>();
    while (parser.nextValue() != JsonToken.END_OBJECT) {
      keys.add(parser.currentName());
      parser.skipChildren();
    }
    return keys;
  }
}
