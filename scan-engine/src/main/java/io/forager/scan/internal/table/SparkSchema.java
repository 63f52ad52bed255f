package io.forager.scan.internal.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The schema that Spark keeps in a data-source table's properties, as JSON. */
final class SparkSchema {
  private static final String SCHEMA = "spark.sql.sources.schema";
  private static final String DECLARED_TEXT_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

  private SparkSchema() {}

  /** All columns, with those of the partitions last. Empty if Spark recorded none. */
  static List<Field> columns(Table table) {
    return fields(parse(table));
  }

  /** The columns whose timestamps are TIMESTAMP_NTZ. Refuses one that has both kinds. */
  static Set<String> zonelessColumns(Table table) {
    Set<String> names = new HashSet<>();
    for (JsonNode field : parse(table).path("fields")) {
      String type = field.path("type").toString();
      if (type.contains("\"timestamp_ntz\"")) {
        names.add(field.path("name").asText());
        if (type.contains("ype\":\"timestamp\"")) {
          throw new ForagerException(
              ErrorCode.UNSUPPORTED, "one of its columns holds both TIMESTAMP and TIMESTAMP_NTZ");
        }
      }
    }
    return names;
  }

  private static JsonNode parse(Table table) {
    String whole = table.parameters().get(SCHEMA);
    String json = whole != null ? whole : String.join("", numbered(table, ".part."));
    try {
      return new ObjectMapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new ForagerException(
          ErrorCode.INVALID_OBJECT,
          "The property " + SCHEMA + " of table " + table.name() + " is not whole JSON",
          e);
    }
  }

  static List<String> partitionColumns(Table table) {
    return numbered(table, ".partCol.");
  }

  static List<String> numbered(Table table, String infix) {
    Map<String, String> parameters = table.parameters();
    List<String> values = new ArrayList<>();
    for (String value; (value = parameters.get(SCHEMA + infix + values.size())) != null; ) {
      values.add(value);
    }
    return values;
  }

  private static List<Field> fields(JsonNode struct) {
    List<Field> fields = new ArrayList<>();
    for (JsonNode field : struct.path("fields")) {
      JsonNode declared = field.path("metadata").path(DECLARED_TEXT_TYPE);
      fields.add(
          new Field(
              field.path("name").asText(),
              type(declared.isTextual() ? declared : field.path("type"))));
    }
    return fields;
  }

  private static DataType type(JsonNode type) {
    String name = type.isTextual() ? type.asText() : type.path("type").asText();
    return switch (name) {
      case "array" -> DataType.array(type(type.path("elementType")));
      case "map" -> DataType.map(type(type.path("keyType")), type(type.path("valueType")));
      case "struct" -> DataType.struct(fields(type));
      case "udt" -> type(type.path("sqlType"));
      case "byte" -> DataType.TINYINT;
      case "short" -> DataType.SMALLINT;
      case "integer" -> DataType.INT;
      case "long" -> DataType.BIGINT;
      case "null" -> DataType.VOID;
      default -> DataType.parse(name);
    };
  }
}
