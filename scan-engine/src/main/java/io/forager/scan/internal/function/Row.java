package io.forager.scan.internal.function;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Decimals;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Utf8;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of a call at one row, and the place for its result. */
public final class Row {
  private static final int KEPT_DAYS = 4096;

  /** The most bytes that the results of one call may take in one batch. */
  private static final long MOST_RESULT_BYTES =
      Math.min(Runtime.getRuntime().maxMemory() / 16, 1 << 29);

  final FlatVector result;
  int at;

  private final DataType[] types;
  private final DataType resultType;
  private final ZoneId zone;
  private final boolean lenient;
  private final FlatVector[] vectors;
  private final int[][] indexes;
  private final boolean[] constant;
  private final @Nullable Derived[] derived;
  private @Nullable LocalDate[] days = new LocalDate[0];
  private int[] epochDays = new int[0];

  private final byte[][] lastBytes;

  private record Derived(FlatVector vector, String text, Object value) {}

  Row(List<DataType> types, DataType resultType, ZoneId zone, boolean lenient) {
    this.types = types.toArray(DataType[]::new);
    this.resultType = resultType;
    this.zone = zone;
    this.lenient = lenient;
    result = FlatVector.create(resultType, 0);
    vectors = new FlatVector[types.size()];
    indexes = new int[types.size()][];
    constant = new boolean[types.size()];
    derived = new Derived[types.size()];
    lastBytes = new byte[types.size()][0];
  }

  void start(Vector[] arguments, int count) {
    for (int i = 0; i < arguments.length; i++) {
      vectors[i] = arguments[i].base();
      indexes[i] = Rows.of(arguments[i]);
      constant[i] = arguments[i].isConstant();
    }
    result.reset();
    result.ensureCapacity(count);
  }

  public int argumentCount() {
    return vectors.length;
  }

  public DataType type(int argument) {
    return types[argument];
  }

  public DataType resultType() {
    return resultType;
  }

  public ZoneId zone() {
    return zone;
  }

  /** The vector that holds an argument, at {@link #index}. */
  public FlatVector vector(int argument) {
    return vectors[argument];
  }

  public int index(int argument) {
    return indexes[argument][at];
  }

  public boolean isNull(int argument) {
    return vectors[argument].isNull(index(argument));
  }

  public boolean getBoolean(int argument) {
    return getInt(argument) != 0;
  }

  public int getInt(int argument) {
    return ((IntVector) vectors[argument]).values[index(argument)];
  }

  /** An integer of any width, a timestamp, or a short decimal's unscaled value. */
  public long getLong(int argument) {
    return vectors[argument] instanceof LongVector longs
        ? longs.values[index(argument)]
        : getInt(argument);
  }

  public double getDouble(int argument) {
    return ((DoubleVector) vectors[argument]).values[index(argument)];
  }

  public BigDecimal getDecimal(int argument) {
    return Values.decimal(vectors[argument], index(argument), type(argument).scale());
  }

  /** Whether a decimal's unscaled value fits a long, so that {@link #getUnscaled} gives it. */
  boolean isShortDecimal(int argument) {
    return Decimals.fitsLong(vectors[argument], index(argument));
  }

  long getUnscaled(int argument) {
    return Decimals.lows(vectors[argument])[index(argument)];
  }

  /**
   * Sets the quotient of a decimal argument by a decimal or count, if that needs no big numbers.
   */
  boolean setQuotient(int dividend, int divisor) {
    return isShortDecimal(dividend)
        && isShortDecimal(divisor)
        && Decimals.divide(
            getUnscaled(dividend),
            getUnscaled(divisor),
            resultType.scale() - types[dividend].scale() + types[divisor].scale(),
            resultType.precision(),
            result,
            at);
  }

  public String getString(int argument) {
    return ((BytesVector) vectors[argument]).string(index(argument));
  }

  public byte[] getBytes(int argument) {
    return ((BytesVector) vectors[argument]).bytes(index(argument));
  }

  /** As {@link #getBytes}, but one array, which nobody may change, for as long as it repeats. */
  public byte[] getRepeatingBytes(int argument) {
    byte[] last = lastBytes[argument];
    if (last.length != length(argument)
        || !Utf8.equal(last, 0, data(argument), start(argument), last.length)) {
      lastBytes[argument] = getBytes(argument);
    }
    return lastBytes[argument];
  }

  /** The array that holds a string argument, from {@link #start} to {@link #end}. */
  public byte[] data(int argument) {
    return ((BytesVector) vectors[argument]).data;
  }

  public int start(int argument) {
    return ((BytesVector) vectors[argument]).starts[index(argument)];
  }

  public int length(int argument) {
    return ((BytesVector) vectors[argument]).lengths[index(argument)];
  }

  public int end(int argument) {
    return start(argument) + length(argument);
  }

  /** An argument of any type, in place. */
  public Element element(int argument) {
    return new Element(vectors[argument], index(argument));
  }

  /** The elements of an array, or the entries of a map, in place. */
  public Elements array(int argument) {
    return Elements.of(vectors[argument], index(argument));
  }

  /** A day on the calendar. A column's days cluster, so recent ones are kept. */
  LocalDate day(int epochDay) {
    if (days.length == 0) {
      days = new LocalDate[KEPT_DAYS];
      epochDays = new int[KEPT_DAYS];
    }
    int slot = epochDay & (KEPT_DAYS - 1);
    LocalDate day = days[slot];
    if (day == null || epochDays[slot] != epochDay) {
      day = LocalDate.ofEpochDay(epochDay);
      days[slot] = day;
      epochDays[slot] = epochDay;
    }
    return day;
  }

  /** An argument as {@link Values} spells it. */
  public @Nullable Object get(int argument) {
    return Values.get(type(argument), vectors[argument], index(argument));
  }

  /** What {@code derive} makes of a string argument, such as a pattern: kept while it repeats. */
  public <T> T derive(int argument, Class<T> type, Function<String, T> derive) {
    Derived last = derived[argument];
    if (last == null || !constant[argument] || last.vector != vectors[argument]) {
      String text = getString(argument);
      last =
          new Derived(
              vectors[argument],
              text,
              last != null && last.text.equals(text) ? last.value : derive.apply(text));
      derived[argument] = last;
    }
    return type.cast(last.value);
  }

  /** The vector that takes the result, at {@link #resultIndex}. */
  public FlatVector result() {
    return result;
  }

  public int resultIndex() {
    return at;
  }

  public void setNull() {
    result.setNull(at);
  }

  public void setBoolean(boolean value) {
    setInt(value ? 1 : 0);
  }

  public void setInt(int value) {
    ((IntVector) result).values[at] = value;
  }

  /** Sets an integer of any width or a timestamp that fits the result's type. */
  public void setLong(long value) {
    if (result instanceof LongVector longs) {
      longs.values[at] = value;
    } else {
      setInt((int) value);
    }
  }

  public void setDouble(double value) {
    ((DoubleVector) result).values[at] =
        resultType.kind() == DataType.Kind.FLOAT ? (float) value : value;
  }

  /** Sets a decimal, rounded to the result's scale, or rejects it if it is too large. */
  public void setDecimal(BigDecimal value) {
    BigDecimal rounded = Decimals.round(value, resultType.precision(), resultType.scale());
    if (rounded == null) {
      overflow(value);
    } else {
      Values.setDecimal(result, at, rounded);
    }
  }

  public void setString(String value) {
    ((BytesVector) result).set(at, value);
  }

  public void setBytes(byte[] value) {
    ((BytesVector) result).set(at, value);
  }

  /** Sets part of a string argument, without copying. A function uses this for all rows or none. */
  public void setSlice(int argument, int start, int end) {
    BytesVector strings = (BytesVector) result;
    if (strings.data != data(argument)) {
      strings.data = data(argument);
    }
    strings.starts[at] = start;
    strings.lengths[at] = end - start;
  }

  /** Sets a value as {@link Values} spells it. */
  public void set(@Nullable Object value) {
    Values.set(resultType, result, at, value);
  }

  public void setElement(Element value) {
    value.copyTo(result, at);
  }

  /** Sets an array's elements, or the entries of a map whose keys are known to differ. */
  public void setArray(Collection<Element> elements) {
    int next = allocateArray(elements.size());
    for (Element element : elements) {
      element.copyTo(resultElements(), next++);
      checkRoom(0);
    }
  }

  /** Sets an array of values as {@link Values} spells them. */
  public void setList(List<? extends @Nullable Object> values) {
    checkRoom((long) Long.BYTES * values.size());
    set(values);
  }

  /** Makes the result an array, and returns where in {@link #resultElements} it starts. */
  public int allocateArray(long length) {
    checkRoom(Math.min(length, Integer.MAX_VALUE) * Long.BYTES);
    return ((ArrayVector) result).allocate(at, (int) length);
  }

  public FlatVector resultElements() {
    return ((ArrayVector) result).elements;
  }

  /** Makes the result a string, and returns where in {@link #resultData} it starts. */
  public int allocateBytes(long length) {
    checkRoom(length);
    return ((BytesVector) result).allocate(at, (int) length);
  }

  public byte[] resultData() {
    return ((BytesVector) result).data;
  }

  /** Fails before a result of so many more bytes could exhaust the heap. */
  public void checkRoom(long bytes) {
    // A vector may hold twice the room that its values need.
    if (bytes > MOST_RESULT_BYTES || result.sizeInBytes() > 2 * MOST_RESULT_BYTES) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A function's results take more than "
              + (MOST_RESULT_BYTES >> 20)
              + " MB in one batch of rows");
    }
  }

  /** Fails the query or, in a {@code try_} function, gives NULL. */
  public void reject(ErrorCode code, String message) {
    if (!lenient) {
      throw new ForagerException(code, message);
    }
    setNull();
  }

  /** Rejects a result that its type cannot hold. */
  public void overflow(@Nullable Object value) {
    reject(
        ErrorCode.NUMERIC_OVERFLOW,
        Objects.toString(value) + " is out of the range of " + resultType);
  }
}
