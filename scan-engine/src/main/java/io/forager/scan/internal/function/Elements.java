package io.forager.scan.internal.function;

import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.StructVector;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** The elements of one array, or the entries of one map, as a list that copies nothing. */
public final class Elements extends AbstractList<Element> implements RandomAccess {
  private final FlatVector vector;
  private final int start;
  private final int length;

  Elements(FlatVector vector, int start, int length) {
    this.vector = vector;
    this.start = start;
    this.length = length;
  }

  static Elements of(FlatVector vector, int row) {
    ArrayVector arrays = (ArrayVector) vector;
    return new Elements(arrays.elements, arrays.starts[row], arrays.lengths[row]);
  }

  @Override
  public Element get(int position) {
    return new Element(vector, start + position);
  }

  @Override
  public int size() {
    return length;
  }

  /** One field of each struct; of a map, 0 gives the keys and 1 the values. */
  public Elements field(int field) {
    return new Elements(((StructVector) vector).fields[field], start, length);
  }

  /** The position of the first element that equals {@code value}, or -1. */
  int find(Element value) {
    for (int i = 0; i < length; i++) {
      if (vector.compare(start + i, value.vector(), value.index()) == 0) {
        return i;
      }
    }
    return -1;
  }

  /** The least or greatest element that is not NULL, or NULL if there is none. */
  Element extreme(boolean greatest) {
    int best = -1;
    for (int at = start; at < start + length; at++) {
      if (!vector.isNull(at)
          && (best < 0 || vector.compare(at, vector, best) * (greatest ? 1 : -1) > 0)) {
        best = at;
      }
    }
    return best < 0 ? Element.NULL : new Element(vector, best);
  }

  boolean hasNull() {
    return vector.nulls != null && find(Element.NULL) >= 0;
  }

  List<Element> withoutNulls() {
    return hasNull() ? stream().filter(element -> !element.isNull()).toList() : this;
  }
}
