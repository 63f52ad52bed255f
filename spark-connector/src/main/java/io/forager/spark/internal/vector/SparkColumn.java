package io.forager.spark.internal.vector;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.WideDecimalVector;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One of the engine's vectors, which Spark reads in place. Each kind of vector has a subclass, so
 * that the JIT inlines the one getter that Spark's generated code calls for a column.
 */
public abstract class SparkColumn extends ColumnVector {
  private int @Nullable [] ids;
  private boolean @Nullable [] nulls;
  private int size;

  private SparkColumn(org.apache.spark.sql.types.DataType type) {
    super(type);
  }

  /**
   * Shows vectors of type {@code stored} as {@code wanted}, whose structs may have fewer fields.
   */
  public static SparkColumn of(DataType stored, org.apache.spark.sql.types.DataType wanted) {
    if (wanted instanceof StructType struct) {
      return new Structs(stored, struct);
    } else if (wanted instanceof ArrayType array) {
      return new Slices(wanted, of(stored.child(0), array.elementType()));
    } else if (wanted instanceof MapType map) {
      StructType entry =
          new StructType()
              .add(stored.fields().get(0).name(), map.keyType())
              .add(stored.fields().get(1).name(), map.valueType());
      return new Slices(wanted, of(stored.elementType(), entry));
    }
    FlatVector empty = FlatVector.create(stored, 0);
    if (empty instanceof LongVector) {
      return new Longs(wanted);
    } else if (empty instanceof DoubleVector) {
      return new Doubles(wanted);
    } else if (empty instanceof BytesVector) {
      return new Strings(wanted);
    }
    return empty instanceof WideDecimalVector ? new WideDecimals(wanted) : new Ints(wanted);
  }

  /** Shows the first {@code count} rows of a vector, for as long as it is valid. */
  public final void show(Vector vector, int count) {
    show(vector.base(), vector instanceof DictionaryVector coded ? coded.ids : null, count);
  }

  final void show(FlatVector base, int @Nullable [] places, int count) {
    ids = places;
    nulls = base.nulls;
    size = count;
    showValues(base, places, count);
  }

  abstract void showValues(FlatVector base, int @Nullable [] places, int count);

  final int at(int row) {
    return ids == null ? row : ids[row];
  }

  @Override
  public final boolean isNullAt(int row) {
    return nulls != null && nulls[at(row)];
  }

  @Override
  public final boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public final int numNulls() {
    return nulls == null ? 0 : (int) IntStream.range(0, size).filter(this::isNullAt).count();
  }

  @Override
  public final void close() {}

  @Override
  public final boolean getBoolean(int row) {
    return getInt(row) != 0;
  }

  @Override
  public final byte getByte(int row) {
    return (byte) getInt(row);
  }

  @Override
  public final short getShort(int row) {
    return (short) getInt(row);
  }

  @Override
  public final float getFloat(int row) {
    return (float) getDouble(row);
  }

  @Override
  public int getInt(int row) {
    throw mismatch();
  }

  @Override
  public long getLong(int row) {
    throw mismatch();
  }

  @Override
  public double getDouble(int row) {
    throw mismatch();
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    throw mismatch();
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    throw mismatch();
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    throw mismatch();
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    throw mismatch();
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    throw mismatch();
  }

  @Override
  public ColumnVector getChild(int field) {
    throw mismatch();
  }

  private IllegalStateException mismatch() {
    return new IllegalStateException("The column is of type " + type.catalogString());
  }

  private static final class Ints extends SparkColumn {
    private int[] values = {};

    Ints(org.apache.spark.sql.types.DataType type) {
      super(type);
    }

    @Override
    void showValues(FlatVector base, int @Nullable [] places, int count) {
      values = ((IntVector) base).values;
    }

    @Override
    public int getInt(int row) {
      return values[at(row)];
    }
  }

  private static final class Longs extends SparkColumn {
    private long[] values = {};

    Longs(org.apache.spark.sql.types.DataType type) {
      super(type);
    }

    @Override
    void showValues(FlatVector base, int @Nullable [] places, int count) {
      values = ((LongVector) base).values;
    }

    @Override
    public long getLong(int row) {
      return values[at(row)];
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
      return isNullAt(row) ? null : Decimal.createUnsafe(getLong(row), precision, scale);
    }
  }

  private static final class Doubles extends SparkColumn {
    private double[] values = {};

    Doubles(org.apache.spark.sql.types.DataType type) {
      super(type);
    }

    @Override
    void showValues(FlatVector base, int @Nullable [] places, int count) {
      values = ((DoubleVector) base).values;
    }

    @Override
    public double getDouble(int row) {
      return values[at(row)];
    }
  }

  private static final class WideDecimals extends SparkColumn {
    private WideDecimalVector values = new WideDecimalVector(0);

    WideDecimals(org.apache.spark.sql.types.DataType type) {
      super(type);
    }

    @Override
    void showValues(FlatVector base, int @Nullable [] places, int count) {
      values = (WideDecimalVector) base;
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
      return isNullAt(row)
          ? null
          : Decimal.apply(Values.decimal(values, at(row), scale), precision, scale);
    }
  }

  private static final class Strings extends SparkColumn {
    private BytesVector values = new BytesVector(0);

    Strings(org.apache.spark.sql.types.DataType type) {
      super(type);
    }

    @Override
    void showValues(FlatVector base, int @Nullable [] places, int count) {
      values = (BytesVector) base;
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
      int at = at(row);
      return isNullAt(row)
          ? null
          : UTF8String.fromBytes(values.data, values.starts[at], values.lengths[at]);
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
      return isNullAt(row) ? null : values.bytes(at(row));
    }
  }

  /** Arrays, and maps as arrays of entries. */
  private static final class Slices extends SparkColumn {
    private final SparkColumn elements;
    private int[] starts = {};
    private int[] lengths = {};

    Slices(org.apache.spark.sql.types.DataType type, SparkColumn elements) {
      super(type);
      this.elements = elements;
    }

    @Override
    void showValues(FlatVector base, int @Nullable [] places, int count) {
      ArrayVector arrays = (ArrayVector) base;
      starts = arrays.starts;
      lengths = arrays.lengths;
      int end = 0;
      for (int row = 0; row < count; row++) {
        if (!isNullAt(row)) {
          end = Math.max(end, starts[at(row)] + lengths[at(row)]);
        }
      }
      elements.show(arrays.elements, end);
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
      return isNullAt(row) ? null : new ColumnarArray(elements, starts[at(row)], lengths[at(row)]);
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
      return isNullAt(row)
          ? null
          : new ColumnarMap(
              elements.getChild(0), elements.getChild(1), starts[at(row)], lengths[at(row)]);
    }
  }

  private static final class Structs extends SparkColumn {
    private final int[] positions;
    private final SparkColumn[] fields;

    Structs(DataType stored, StructType wanted) {
      super(wanted);
      StructField[] named = wanted.fields();
      positions = new int[named.length];
      fields = new SparkColumn[named.length];
      for (int i = 0; i < named.length; i++) {
        positions[i] = Field.indexOf(stored.fields(), named[i].name());
        fields[i] = of(stored.child(positions[i]), named[i].dataType());
      }
    }

    @Override
    void showValues(FlatVector base, int @Nullable [] places, int count) {
      for (int i = 0; i < fields.length; i++) {
        fields[i].show(((StructVector) base).fields[positions[i]], places, count);
      }
    }

    @Override
    public ColumnVector getChild(int field) {
      return fields[field];
    }
  }
}
