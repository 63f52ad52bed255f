package io.forager.scan.internal.function;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.Field;
import io.forager.scan.internal.expr.TypeRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Infers the type of a JSON text as Spark does: fields in order of name, and mixed values as text.
 */
final class JsonSchema {
  private JsonSchema() {}

  static void describe(Row row) {
    try (JsonParser parser = JsonFunctions.JSON.createParser(row.getString(0))) {
      row.setString(parser.nextToken() == null ? "STRING" : spell(infer(parser)));
    } catch (IOException e) {
      throw new IllegalArgumentException("the text is not JSON", e);
    }
  }

  private static DataType infer(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_ARRAY -> {
        DataType element = DataType.VOID;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          element = merge(element, infer(parser));
        }
        return DataType.array(element);
      }
      case START_OBJECT -> {
        List<Field> fields = new ArrayList<>();
        while (parser.nextValue() != JsonToken.END_OBJECT) {
          fields.add(new Field(parser.currentName(), infer(parser)));
        }
        return struct(fields.stream());
      }
      default -> {
        return scalar(parser);
      }
    }
  }

  private static DataType scalar(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NUMBER_INT) {
      int digits = parser.getDecimalValue().precision();
      if (parser.getBigIntegerValue().bitLength() < Long.SIZE) {
        return DataType.BIGINT;
      }
      return digits > DataType.MAX_DECIMAL_PRECISION
          ? DataType.DOUBLE
          : DataType.decimal(digits, 0);
    }
    return switch (token) {
      case VALUE_NUMBER_FLOAT -> DataType.DOUBLE;
      case VALUE_TRUE, VALUE_FALSE -> DataType.BOOLEAN;
      default ->
          token == JsonToken.VALUE_NULL || parser.getText().isEmpty()
              ? DataType.VOID
              : DataType.STRING;
    };
  }

  private static DataType merge(DataType left, DataType right) {
    if (left.kind() == Kind.STRUCT && right.kind() == Kind.STRUCT) {
      return struct(Stream.concat(left.fields().stream(), right.fields().stream()));
    }
    if (left.kind() == Kind.ARRAY && right.kind() == Kind.ARRAY) {
      return DataType.array(merge(left.child(0), right.child(0)));
    }
    DataType common = left.isText() || right.isText() ? null : TypeRules.common(left, right);
    return common == null ? DataType.STRING : common;
  }

  private static DataType struct(Stream<Field> fields) {
    Map<String, DataType> byName = new TreeMap<>();
    fields.forEach(field -> byName.merge(field.name(), field.type(), JsonSchema::merge));
    return DataType.struct(
        byName.entrySet().stream().map(each -> new Field(each.getKey(), each.getValue())).toList());
  }

  private static String spell(DataType type) {
    return switch (type.kind()) {
      case VOID -> "STRING";
      case ARRAY -> "ARRAY<" + spell(type.child(0)) + ">";
      case STRUCT ->
          type.fields().stream()
              .filter(field -> !isEmpty(field.type()))
              .map(field -> name(field.name()) + ": " + spell(field.type()))
              .collect(joining(", ", "STRUCT<", ">"));
      default -> type.toString().toUpperCase(Locale.ROOT);
    };
  }

  /** An object with no members gives no field. */
  private static boolean isEmpty(DataType type) {
    return type.isNested() && type.fields().stream().allMatch(field -> isEmpty(field.type()));
  }

  private static String name(String name) {
    return name.matches("[a-zA-Z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
  }
}
