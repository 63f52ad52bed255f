package io.forager.spark.internal;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Forager's types as Spark's, and back. */
public final class SparkTypes {
  private SparkTypes() {}

  public static org.apache.spark.sql.types.DataType toSpark(DataType type) {
    return switch (type.kind()) {
      case VOID -> DataTypes.NullType;
      case BOOLEAN -> DataTypes.BooleanType;
      case TINYINT -> DataTypes.ByteType;
      case SMALLINT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
      case STRING -> DataTypes.StringType;
      // Their constructors differ between releases of Spark.
      case CHAR, VARCHAR -> org.apache.spark.sql.types.DataType.fromDDL(type.toString());
      case BINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampType;
      case ARRAY -> DataTypes.createArrayType(toSpark(type.child(0)));
      case MAP -> DataTypes.createMapType(toSpark(type.child(0)), toSpark(type.child(1)));
      case STRUCT -> toSpark(type.fields());
      default -> throw new ForagerException(ErrorCode.UNSUPPORTED, "A table cannot hold " + type);
    };
  }

  public static StructType toSpark(List<Field> fields) {
    return new StructType(
        fields.stream()
            .map(field -> DataTypes.createStructField(field.name(), toSpark(field.type()), true))
            .toArray(StructField[]::new));
  }

  public static DataType fromSpark(org.apache.spark.sql.types.DataType type) {
    if (type instanceof StructType struct) {
      return DataType.struct(fromSpark(struct.fields()));
    } else if (type instanceof ArrayType array) {
      return DataType.array(fromSpark(array.elementType()));
    } else if (type instanceof MapType map) {
      return DataType.map(fromSpark(map.keyType()), fromSpark(map.valueType()));
    } else if (type instanceof UserDefinedType<?> custom) {
      return fromSpark(custom.sqlType());
    } else if (type instanceof YearMonthIntervalType months) {
      return interval(months.startField(), months.endField());
    } else if (type instanceof DayTimeIntervalType micros) {
      int day = DataType.INTERVAL_FIELDS.indexOf("day");
      return interval(day + micros.startField(), day + micros.endField());
    }
    try {
      return DataType.parse(type.catalogString());
    } catch (ForagerException e) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "Forager has no type " + type.catalogString(), e);
    }
  }

  public static List<Field> fromSpark(StructField[] fields) {
    return Stream.of(fields)
        .map(field -> new Field(field.name(), fromSpark(field.dataType())))
        .toList();
  }

  /** Whether the type is TIMESTAMP, or has one at any depth. */
  public static boolean holdsTimestamp(DataType type) {
    return type.kind() == DataType.Kind.TIMESTAMP
        || type.fields().stream().anyMatch(field -> holdsTimestamp(field.type()));
  }

  private static DataType interval(int first, int last) {
    return DataType.interval(
        DataType.INTERVAL_FIELDS.get(first), DataType.INTERVAL_FIELDS.get(last));
  }
}
