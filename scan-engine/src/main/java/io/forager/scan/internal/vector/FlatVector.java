package io.forager.scan.internal.vector;

import io.forager.catalog.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A vector with one slot for each row. The slot of a NULL holds any value, except that the length
 * of a NULL string or array is 0.
 */
public abstract sealed class FlatVector extends Vector
    permits IntVector,
        LongVector,
        DoubleVector,
        WideDecimalVector,
        BytesVector,
        ArrayVector,
        StructVector {
  /** The most digits of a decimal that is held in a {@link LongVector}. */
  public static final int MAX_LONG_DIGITS = 18;

  /** True at each NULL row; null when there is none. May be another vector's array. */
  public boolean @Nullable [] nulls;

  /** True of a dictionary that may hold values which a row filter or mask hides from the reader. */
  public boolean hasHiddenEntries;

  private boolean[] ownNulls = new boolean[0];
  private int capacity;

  FlatVector(int capacity) {
    this.capacity = capacity;
  }

  /** An empty vector of the class that holds {@code type}. */
  public static FlatVector create(DataType type, int capacity) {
    return switch (type.kind()) {
      case VOID, BOOLEAN, TINYINT, SMALLINT, INT, DATE, YEAR_MONTH_INTERVAL ->
          new IntVector(capacity);
      case BIGINT, TIMESTAMP, DAY_TIME_INTERVAL -> new LongVector(capacity);
      case FLOAT, DOUBLE -> new DoubleVector(capacity);
      case DECIMAL ->
          type.precision() <= MAX_LONG_DIGITS
              ? new LongVector(capacity)
              : new WideDecimalVector(capacity);
      case CHAR, VARCHAR, STRING, BINARY -> new BytesVector(capacity);
      case ARRAY -> new ArrayVector(capacity, create(type.child(0), capacity));
      case MAP -> new ArrayVector(capacity, create(DataType.struct(type.fields()), capacity));
      case STRUCT ->
          new StructVector(
              capacity,
              type.fields().stream()
                  .map(field -> create(field.type(), capacity))
                  .toArray(FlatVector[]::new));
    };
  }

  @Override
  public final FlatVector base() {
    return this;
  }

  @Override
  public final int indexOf(int row) {
    return row;
  }

  public final int capacity() {
    return capacity;
  }

  /** Makes room for {@code rows} rows, keeping those that it holds. */
  public final void ensureCapacity(int rows) {
    if (rows > capacity) {
      capacity = Math.max(rows, capacity + (capacity >> 1));
      resize(capacity);
      if (nulls != null) {
        ownNulls = Arrays.copyOf(nulls, capacity);
        nulls = ownNulls;
      }
    }
  }

  /** Forgets all rows, so that the vector can be filled again. */
  public void reset() {
    nulls = null;
  }

  /** Points {@link #nulls} at this vector's own array, whose contents the caller overwrites. */
  public final boolean[] overwriteNulls() {
    if (ownNulls.length < capacity) {
      ownNulls = new boolean[capacity];
    }
    nulls = ownNulls;
    return ownNulls;
  }

  /** A row of a vector of ints or of longs. */
  public final long integerAt(int row) {
    return this instanceof LongVector longs ? longs.values[row] : ((IntVector) this).values[row];
  }

  /** Makes one row NULL. */
  public void setNull(int row) {
    nullFlags()[row] = true;
  }

  private boolean[] nullFlags() {
    boolean[] flags = nulls;
    if (flags == null) {
      flags = overwriteNulls();
      Arrays.fill(flags, false);
    }
    return flags;
  }

  /**
   * Becomes the given rows of {@code source}. Strings and elements are not copied, so this is valid
   * only as long as {@code source} is. With ascending rows, {@code source} may be this vector.
   */
  public final void gather(FlatVector source, int[] rows, int count) {
    boolean[] sourceNulls = source.nulls;
    nulls = null;
    ensureCapacity(count);
    if (sourceNulls != null) {
      boolean[] flags = overwriteNulls();
      boolean any = false;
      for (int i = 0; i < count; i++) {
        flags[i] = sourceNulls[rows[i]];
        any |= flags[i];
      }
      nulls = any ? flags : null;
    }
    gatherValues(source, rows, count);
  }

  /** Copies the given rows of {@code source}, whole, to the unused rows from {@code at} on. */
  public final void append(int at, FlatVector source, int[] rows, int count) {
    ensureCapacity(at + count);
    appendValues(at, source, rows, count);
    boolean[] sourceNulls = source.nulls;
    if (sourceNulls != null) {
      for (int i = 0; i < count; i++) {
        if (sourceNulls[rows[i]]) {
          setNull(at + i);
        }
      }
    }
  }

  /** Copies the first {@code count} rows of {@code source}, at most {@link #MAX_ROWS}. */
  public final void append(int at, Vector source, int count) {
    append(at, source.base(), Rows.of(source), count);
  }

  /**
   * Copies the first {@code count} rows of {@code source} to the given rows, within the capacity.
   */
  public final void scatter(int[] rows, Vector source, int count) {
    FlatVector values = source.base();
    int[] indexes = Rows.of(source);
    if (rows == Rows.all() && source.isConstant() && this instanceof LongVector longs) {
      Arrays.fill(longs.values, 0, count, ((LongVector) values).values[0]);
    } else if (this instanceof LongVector longs) {
      for (int i = 0; i < count; i++) {
        longs.values[rows[i]] = ((LongVector) values).values[indexes[i]];
      }
    } else if (this instanceof IntVector ints) {
      for (int i = 0; i < count; i++) {
        ints.values[rows[i]] = ((IntVector) values).values[indexes[i]];
      }
    } else if (this instanceof DoubleVector doubles) {
      for (int i = 0; i < count; i++) {
        doubles.values[rows[i]] = ((DoubleVector) values).values[indexes[i]];
      }
    } else {
      for (int i = 0; i < count; i++) {
        copyRow(rows[i], values, indexes[i]);
      }
      return;
    }
    boolean[] given = values.nulls;
    if (rows == Rows.all() && source.isConstant() && given != null) {
      Arrays.fill(nullFlags(), 0, count, given[0]);
    } else if (given != null || nulls != null) {
      boolean[] flags = nullFlags();
      for (int i = 0; i < count; i++) {
        flags[rows[i]] = given != null && given[indexes[i]];
      }
    }
  }

  /** Makes NULL the rows that are NULL in either vector, and no others. */
  public final void unionNulls(FlatVector left, FlatVector right, int count) {
    boolean[] first = left.nulls;
    boolean[] second = right.nulls;
    if (first == null || second == null) {
      nulls = first == null ? second : first;
      return;
    }
    boolean[] flags = overwriteNulls();
    for (int i = 0; i < count; i++) {
      flags[i] = first[i];
      flags[i] |= second[i];
    }
  }

  /** Copies one row of {@code source}, whole, to a row within the capacity. */
  public final void copyRow(int to, FlatVector source, int from) {
    if (source.isNull(from)) {
      setNull(to);
      return;
    }
    if (nulls != null) {
      nulls[to] = false;
    }
    copyValue(to, source, from);
  }

  /** Orders two rows, with NULL first. NaN equals itself and follows all other numbers. */
  public final int compare(int row, FlatVector other, int otherRow) {
    boolean isNull = nulls != null && nulls[row];
    boolean otherIsNull = other.nulls != null && other.nulls[otherRow];
    return isNull || otherIsNull
        ? Boolean.compare(otherIsNull, isNull)
        : compareValue(row, other, otherRow);
  }

  /** A hash that is the same for rows that {@link #compare} as equal. */
  public final long hash(int row) {
    return nulls != null && nulls[row] ? Hashing.NULL : hashValue(row);
  }

  /** The heap that this vector's arrays take. */
  public abstract long sizeInBytes();

  public static long sizeInBytes(FlatVector[] vectors) {
    long bytes = 0;
    for (FlatVector vector : vectors) {
      bytes += vector.sizeInBytes();
    }
    return bytes;
  }

  abstract void resize(int capacity);

  abstract void gatherValues(FlatVector source, int[] rows, int count);

  void appendValues(int at, FlatVector source, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      copyValue(at + i, source, rows[i]);
    }
  }

  abstract void copyValue(int to, FlatVector source, int from);

  abstract int compareValue(int row, FlatVector other, int otherRow);

  abstract long hashValue(int row);

  /** Copies the first {@code count} rows of {@code source}, however many. */
  public final void appendAll(int at, FlatVector source, int count) {
    for (int from = 0; from < count; from += MAX_ROWS) {
      int rows = Math.min(MAX_ROWS, count - from);
      append(at + from, source, Rows.range(from, rows), rows);
    }
  }
}
