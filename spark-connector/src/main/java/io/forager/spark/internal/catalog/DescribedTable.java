package io.forager.spark.internal.catalog;

import io.forager.catalog.Bucketing;
import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.scan.internal.table.FileSource;
import io.forager.spark.internal.Connection;
import io.forager.spark.internal.SparkTypes;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What Spark is told of a table's definition. */
abstract class DescribedTable implements org.apache.spark.sql.connector.catalog.Table {
  final Connection connection;
  final Table table;
  private @Nullable FileSource shape;

  DescribedTable(Connection connection, Table table) {
    this.connection = connection;
    this.table = table;
  }

  /** Not asked for until it is needed, so that a table that cannot be read can be dropped. */
  private synchronized FileSource shape() {
    if (shape == null) {
      shape = connection.shapeOf(table);
    }
    return shape;
  }

  final List<Field> partitionColumns() {
    List<Field> columns = shape().columns();
    return columns.subList(shape().dataColumns(), columns.size());
  }

  @Override
  public final String name() {
    return table.name().toString();
  }

  @Override
  public final StructType schema() {
    Map<String, @Nullable String> comments = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Stream.concat(table.layout().columns().stream(), table.partitionKeys().stream())
        .forEach(column -> comments.put(column.name(), column.comment()));
    return new StructType(
        Stream.of(SparkTypes.toSpark(shape().columns()).fields())
            .map(
                field -> {
                  String comment = comments.get(field.name());
                  return comment == null ? field : field.withComment(comment);
                })
            .toArray(StructField[]::new));
  }

  @Override
  public final Transform[] partitioning() {
    List<Transform> transforms = new ArrayList<>();
    partitionColumns()
        .forEach(key -> transforms.add(Expressions.identity(Syntax.quoteName(key.name()))));
    Bucketing buckets = table.layout().bucketing();
    if (buckets.count() > 0 && !buckets.columns().isEmpty()) {
      transforms.add(
          Expressions.bucket(
              buckets.count(),
              buckets.columns().stream().map(Syntax::quoteName).toArray(String[]::new)));
    }
    return transforms.toArray(Transform[]::new);
  }

  @Override
  public final Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>(table.parameters());
    if (table.location() != null) {
      properties.put(TableCatalog.PROP_LOCATION, table.location());
    }
    if (table.owner() != null) {
      properties.put(TableCatalog.PROP_OWNER, table.owner().name());
    }
    properties.remove("EXTERNAL");
    properties.put(
        table.kind() == Table.Kind.EXTERNAL_TABLE
            ? TableCatalog.PROP_EXTERNAL
            : TableCatalog.PROP_IS_MANAGED_LOCATION,
        "true");
    return properties;
  }

  /** Spark finds a cached relation by its table. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof DescribedTable same
        && connection == same.connection
        && table.equals(same.table);
  }

  @Override
  public final int hashCode() {
    return table.name().hashCode();
  }
}
