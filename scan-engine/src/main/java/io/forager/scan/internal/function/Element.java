package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.VOID;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.ValueText;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.Values;
import org.jspecify.annotations.Nullable;

/** A value of any type, where its vector holds it. It compares as SQL sorts: NULL first. */
public record Element(FlatVector vector, int index) implements Comparable<Element> {
  /** The NULL of every type. */
  static final Element NULL = new Element(Values.constant(VOID, null).base(), 0);

  public boolean isNull() {
    return vector.isNull(index);
  }

  /** A struct's field; of a map's entry, 0 is the key and 1 the value. */
  public Element field(int field) {
    return new Element(((StructVector) vector).fields[field], index);
  }

  /** An array's elements, or a map's entries. */
  public Elements array() {
    return Elements.of(vector, index);
  }

  public String string() {
    return ((BytesVector) vector).string(index);
  }

  /** An integer of any width, a boolean, date or timestamp, or a short decimal's unscaled value. */
  public long asLong() {
    return vector instanceof LongVector longs
        ? longs.values[index]
        : ((IntVector) vector).values[index];
  }

  public double asDouble() {
    return ((DoubleVector) vector).values[index];
  }

  /** The value as a cast to STRING spells it. */
  String text(DataType type) {
    return ValueText.of(type, Values.get(type, vector, index));
  }

  public void copyTo(FlatVector target, int row) {
    target.copyRow(row, vector, index);
  }

  @Override
  public int compareTo(Element other) {
    return vector.compare(index, other.vector, other.index);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Element element && compareTo(element) == 0;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(vector.hash(index));
  }
}
