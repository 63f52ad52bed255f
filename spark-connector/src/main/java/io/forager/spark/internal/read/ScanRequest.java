package io.forager.spark.internal.read;

import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.format.FieldUse;
import io.forager.spark.internal.SparkTypes;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What each task of a scan reads.
 *
 * @param columns all of the table's, of which the first {@code dataColumns} are in its files
 * @param schema the columns and struct fields that Spark wants, or that are aggregated for it
 */
record ScanRequest(
    String table,
    List<Field> columns,
    int dataColumns,
    StructType schema,
    List<Predicate> predicates,
    long limit,
    @Nullable PartialAggregation aggregation,
    ZoneId zone)
    implements Serializable {
  /** Where the table has each column of the schema. */
  List<Integer> positions() {
    return Stream.of(schema.fieldNames()).map(name -> Field.indexOf(columns, name)).toList();
  }

  /** The columns that Spark is given, as the engine has them. */
  List<Field> outputs() {
    return aggregation != null
        ? aggregation.outputs()
        : positions().stream().map(columns::get).toList();
  }

  StructType outputSchema() {
    return aggregation != null ? SparkTypes.toSpark(aggregation.outputs()) : schema;
  }

  List<Expr> conditions() {
    return new Predicates(columns, zone).conditions(predicates);
  }

  /** For each column of the schema, the struct fields to read. */
  List<FieldUse> uses() {
    return Stream.of(schema.fields()).map(field -> use(field.dataType())).toList();
  }

  private static FieldUse use(org.apache.spark.sql.types.DataType type) {
    if (type instanceof ArrayType array) {
      return use(array.elementType());
    } else if (type instanceof StructType struct) {
      return Stream.of(struct.fields())
          .map(field -> use(field.dataType()).within(field.name()))
          .reduce(FieldUse.NO_FIELDS, FieldUse::union);
    }
    return FieldUse.WHOLE;
  }
}
