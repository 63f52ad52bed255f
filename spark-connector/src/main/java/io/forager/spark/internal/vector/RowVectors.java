package io.forager.spark.internal.vector;

import io.forager.scan.internal.format.time.WallClock;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.spark.internal.SparkTypes;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Gathers Spark's rows into batches. Instants become wall-clock times of a zone. */
public final class RowVectors {
  private static final long FULL_BYTES = 8L << 20;

  private interface Copier {
    void copy(SpecializedGetters from, int index, FlatVector to, int row);
  }

  private final Copier[] copiers;
  private final FlatVector[] columns;
  private int size;
  private long bytes;

  public RowVectors(StructType schema, IntFunction<ZoneId> zoneOfColumn) {
    copiers = new Copier[schema.fields().length];
    Arrays.setAll(
        copiers, i -> copier(schema.fields()[i].dataType(), WallClock.in(zoneOfColumn.apply(i))));
    columns =
        SparkTypes.fromSpark(schema.fields()).stream()
            .map(field -> FlatVector.create(field.type(), Vector.MAX_ROWS))
            .toArray(FlatVector[]::new);
  }

  /** Returns whether the batch is full, and must be taken. */
  public boolean add(InternalRow row) {
    if (size == 0) {
      Stream.of(columns).forEach(FlatVector::reset);
    }
    for (int i = 0; i < columns.length; i++) {
      copy(copiers[i], row, i, columns[i], size);
    }
    return ++size == Vector.MAX_ROWS || bytes >= FULL_BYTES;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** The rows so far, in flat vectors that are valid until the next row is added. */
  public Batch take() {
    Batch batch = new Batch(columns, size);
    size = 0;
    bytes = 0;
    return batch;
  }

  private static void copy(
      Copier copier, SpecializedGetters from, int index, FlatVector to, int row) {
    if (from.isNullAt(index)) {
      to.setNull(row);
    } else {
      copier.copy(from, index, to, row);
    }
  }

  private Copier copier(DataType type, WallClock clock) {
    if (type instanceof UserDefinedType<?> custom) {
      return copier(custom.sqlType(), clock);
    } else if (type instanceof TimestampType) {
      return (from, i, to, row) -> ((LongVector) to).values[row] = clock.convert(from.getLong(i));
    }
    return switch (SparkTypes.fromSpark(type).kind()) {
      case VOID -> (from, i, to, row) -> to.setNull(row);
      case BOOLEAN ->
          (from, i, to, row) -> ((IntVector) to).values[row] = from.getBoolean(i) ? 1 : 0;
      case TINYINT -> (from, i, to, row) -> ((IntVector) to).values[row] = from.getByte(i);
      case SMALLINT -> (from, i, to, row) -> ((IntVector) to).values[row] = from.getShort(i);
      case INT, DATE, YEAR_MONTH_INTERVAL ->
          (from, i, to, row) -> ((IntVector) to).values[row] = from.getInt(i);
      case BIGINT, TIMESTAMP, DAY_TIME_INTERVAL ->
          (from, i, to, row) -> ((LongVector) to).values[row] = from.getLong(i);
      case FLOAT -> (from, i, to, row) -> ((DoubleVector) to).values[row] = from.getFloat(i);
      case DOUBLE -> (from, i, to, row) -> ((DoubleVector) to).values[row] = from.getDouble(i);
      case DECIMAL -> decimals((DecimalType) type);
      case STRING, CHAR, VARCHAR -> (from, i, to, row) -> put(from.getUTF8String(i), to, row);
      case BINARY -> (from, i, to, row) -> put(UTF8String.fromBytes(from.getBinary(i)), to, row);
      case ARRAY -> arrays(copier(((ArrayType) type).elementType(), clock));
      case MAP ->
          maps(
              copier(((MapType) type).keyType(), clock),
              copier(((MapType) type).valueType(), clock));
      case STRUCT ->
          structs(
              Stream.of(((StructType) type).fields())
                  .map(field -> copier(field.dataType(), clock))
                  .toArray(Copier[]::new));
    };
  }

  private void put(UTF8String value, FlatVector to, int row) {
    BytesVector strings = (BytesVector) to;
    int start = strings.allocate(row, value.numBytes());
    value.writeToMemory(strings.data, (long) Platform.BYTE_ARRAY_OFFSET + start);
    bytes += value.numBytes();
  }

  private static Copier decimals(DecimalType type) {
    int precision = type.precision();
    int scale = type.scale();
    return precision <= FlatVector.MAX_LONG_DIGITS
        ? (from, i, to, row) ->
            ((LongVector) to).values[row] = from.getDecimal(i, precision, scale).toUnscaledLong()
        : (from, i, to, row) ->
            Values.setDecimal(
                to, row, from.getDecimal(i, precision, scale).toJavaBigDecimal().setScale(scale));
  }

  private Copier arrays(Copier element) {
    return (from, i, to, row) -> {
      ArrayData values = from.getArray(i);
      ArrayVector arrays = (ArrayVector) to;
      int start = arrays.allocate(row, values.numElements());
      copyAll(element, values, arrays.elements, start);
    };
  }

  private Copier maps(Copier key, Copier value) {
    return (from, i, to, row) -> {
      MapData entries = from.getMap(i);
      ArrayVector arrays = (ArrayVector) to;
      int start = arrays.allocate(row, entries.numElements());
      FlatVector[] halves = ((StructVector) arrays.elements).fields;
      copyAll(key, entries.keyArray(), halves[0], start);
      copyAll(value, entries.valueArray(), halves[1], start);
    };
  }

  private void copyAll(Copier copier, ArrayData values, FlatVector to, int start) {
    for (int i = 0; i < values.numElements(); i++) {
      copy(copier, values, i, to, start + i);
    }
    bytes += (long) Long.BYTES * values.numElements();
  }

  private Copier structs(Copier[] fields) {
    return (from, i, to, row) -> {
      InternalRow struct = from.getStruct(i, fields.length);
      for (int field = 0; field < fields.length; field++) {
        copy(fields[field], struct, field, ((StructVector) to).fields[field], row);
      }
    };
  }
}
