package io.forager.sql.internal.session;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tables whose format and schema stand in their properties, as Spark records them. */
public final class SparkTables {
  private static final String PROVIDER = "spark.sql.sources.provider";
  private static final String SCHEMA = "spark.sql.sources.schema";

  private SparkTables() {}

  public static boolean isDataSource(Table table) {
    return !table.parameters().getOrDefault(PROVIDER, "hive").equalsIgnoreCase("hive");
  }

  /** Whether a property is part of the format or schema. */
  public static boolean isDefining(String key) {
    return key.startsWith("spark.sql.sources.") || key.equals("spark.sql.partitionProvider");
  }

  public static Map<String, String> properties(
      String provider, List<Column> columns, List<Column> keys) {
    Map<String, String> properties = new LinkedHashMap<>();
    List<Field> fields =
        Stream.concat(columns.stream(), keys.stream())
            .map(column -> new Field(column.name(), column.type()))
            .toList();
    properties.put(PROVIDER, provider);
    properties.put(SCHEMA, json(DataType.struct(fields)));
    if (!keys.isEmpty()) {
      properties.put("spark.sql.partitionProvider", "catalog");
      properties.put(SCHEMA + ".numPartCols", Integer.toString(keys.size()));
      for (int i = 0; i < keys.size(); i++) {
        properties.put(SCHEMA + ".partCol." + i, keys.get(i).name());
      }
    }
    return properties;
  }

  /** A table's data columns. Those that the metastore lists may be placeholders. */
  public static List<Column> columns(Compilation compilation, Table table) {
    List<Column> listed = table.layout().columns();
    if (!isDataSource(table) && !listed.isEmpty()) {
      return listed;
    }
    try {
      List<Field> fields =
          compilation.query().table(compilation.session().catalog(), table).columns();
      return fields.subList(0, fields.size() - table.partitionKeys().size()).stream()
          .map(field -> describe(field, listed))
          .toList();
    } catch (ForagerException e) {
      // A table that cannot be read can still be described.
      if (e.code() == ErrorCode.UNSUPPORTED) {
        return listed;
      }
      throw e;
    }
  }

  private static Column describe(Field field, List<Column> listed) {
    Column plain = Column.of(field.name(), field.type());
    return listed.stream()
        .filter(c -> c.name().equals(plain.name()) && c.typeName().equals(plain.typeName()))
        .findFirst()
        .orElse(plain);
  }

  private static String json(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> "\"byte\"";
      case SMALLINT -> "\"short\"";
      case INT -> "\"integer\"";
      case BIGINT -> "\"long\"";
      case ARRAY ->
          "{\"type\":\"array\",\"elementType\":%s,\"containsNull\":true}"
              .formatted(json(type.child(0)));
      case MAP ->
          "{\"type\":\"map\",\"keyType\":%s,\"valueType\":%s,\"valueContainsNull\":true}"
              .formatted(json(type.child(0)), json(type.child(1)));
      case STRUCT ->
          type.fields().stream()
              .map(SparkTables::json)
              .collect(joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));
      default -> "\"" + type + "\"";
    };
  }

  private static String json(Field field) {
    return "{\"name\":\"%s\",\"type\":%s,\"nullable\":true,\"metadata\":{}}"
        .formatted(field.name().replace("\\", "\\\\").replace("\"", "\\\""), json(field.type()));
  }
}
