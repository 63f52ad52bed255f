package io.forager.spark.internal.catalog;

import io.forager.catalog.StorageFormat;
import io.forager.catalog.TableName;
import io.forager.spark.internal.SparkTypes;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Spark's description of a new table as a statement, so that Forager's one set of rules applies.
 */
public final class CreateText {
  private CreateText() {}

  public static String of(
      TableName name, StructType schema, Transform[] layout, Map<String, String> properties) {
    Map<String, String> rest = new TreeMap<>(properties);
    rest.remove(TableCatalog.PROP_OWNER);
    return (rest.remove(TableCatalog.PROP_EXTERNAL) == null ? "CREATE" : "CREATE EXTERNAL")
        + " TABLE "
        + Spelling.of(name)
        + (schema.fields().length == 0
            ? ""
            : Spelling.list(Stream.of(schema.fields()).map(CreateText::column)))
        + layout(layout)
        + takeFormat(rest)
        + Spelling.clause("LOCATION", rest.remove(TableCatalog.PROP_LOCATION))
        + Spelling.clause("TBLPROPERTIES", rest);
  }

  private static String column(StructField field) {
    String type = SparkTypes.fromSpark(field.dataType()) + (field.nullable() ? "" : " NOT NULL");
    return Spelling.column(
        field.name(), type, field.getComment().isEmpty() ? null : field.getComment().get());
  }

  private static String layout(Transform[] transforms) {
    List<String> keys = new ArrayList<>();
    StringBuilder buckets = new StringBuilder();
    for (Transform transform : transforms) {
      switch (transform.name()) {
        case "identity" -> keys.add(name(transform.references()[0]));
        case "bucket", "sorted_bucket" -> buckets.append(buckets(transform));
        default -> throw Spelling.unsupported("The layout " + transform.describe());
      }
    }
    return (keys.isEmpty() ? "" : " PARTITIONED BY" + Spelling.list(keys.stream())) + buckets;
  }

  /** The count stands before the columns or, if the buckets are sorted, between the two lists. */
  private static String buckets(Transform transform) {
    List<String> keys = new ArrayList<>();
    List<String> order = new ArrayList<>();
    List<String> filling = keys;
    Object count = null;
    for (Object argument : transform.arguments()) {
      if (argument instanceof Literal<?> literal) {
        count = literal.value();
        filling = keys.isEmpty() ? keys : order;
      } else {
        filling.add(name((NamedReference) argument));
      }
    }
    return " CLUSTERED BY%s%s INTO %s BUCKETS"
        .formatted(
            Spelling.list(keys.stream()),
            order.isEmpty() ? "" : " SORTED BY" + Spelling.list(order.stream()),
            count);
  }

  private static String name(NamedReference column) {
    return AlterText.topLevel(column.fieldNames());
  }

  /** Removes the properties in which Spark has put USING, OPTIONS, ROW FORMAT and STORED AS. */
  private static String takeFormat(Map<String, String> properties) {
    Map<String, String> options = new TreeMap<>();
    for (String key : List.copyOf(properties.keySet())) {
      if (key.startsWith(TableCatalog.OPTION_PREFIX)) {
        options.put(key.substring(TableCatalog.OPTION_PREFIX.length()), properties.remove(key));
      }
    }
    options.forEach(properties::remove);
    String provider = properties.remove(TableCatalog.PROP_PROVIDER);
    if (provider != null && !provider.equalsIgnoreCase("hive")) {
      return " USING " + Syntax.quoteName(provider) + Spelling.clause("OPTIONS", options);
    }
    String named = properties.remove("hive.stored-as");
    String serde = properties.remove("hive.serde");
    return Spelling.clause(
            "ROW FORMAT SERDE",
            serde == null && !options.isEmpty() ? StorageFormat.TEXT.serde() : serde)
        + Spelling.clause("WITH SERDEPROPERTIES", options)
        + (named == null ? "" : " STORED AS " + Syntax.quoteName(named))
        + Spelling.clause("STORED AS INPUTFORMAT", properties.remove("hive.input-format"))
        + Spelling.clause("OUTPUTFORMAT", properties.remove("hive.output-format"));
  }
}
