package io.forager.scan.internal.format.orc.write;

import io.forager.catalog.DataType;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.WideDecimalVector;
import java.util.Arrays;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;

/** Fills the ORC library's vectors from ours. Strings are not copied. */
final class OrcVectors {
  private static final int WIDE_BYTES = 2 * Long.BYTES;

  private OrcVectors() {}

  /** Makes {@code target} hold the values that {@code source} has at {@code rows}. */
  static void fill(DataType type, FlatVector source, int[] rows, int count, ColumnVector target) {
    target.ensureSize(count, false);
    boolean[] nulls = source.nulls;
    target.isRepeating = false;
    target.noNulls = nulls == null;
    for (int i = 0; i < count; i++) {
      target.isNull[i] = nulls != null && nulls[rows[i]];
    }
    if (target instanceof LongColumnVector longs) {
      fillLongs(source, rows, count, longs);
    } else if (target instanceof DoubleColumnVector doubles) {
      for (int i = 0; i < count; i++) {
        doubles.vector[i] = ((DoubleVector) source).values[rows[i]];
      }
    } else if (target instanceof BytesColumnVector bytes) {
      fillBytes((BytesVector) source, rows, count, bytes);
    } else if (target instanceof DecimalColumnVector decimals) {
      fillDecimals((WideDecimalVector) source, type.scale(), rows, count, decimals);
    } else if (target instanceof TimestampColumnVector times) {
      fillTimes((LongVector) source, rows, count, times);
    } else if (target instanceof StructColumnVector structs) {
      fillFields(type, (StructVector) source, rows, count, structs.fields);
    } else {
      fillArrays(type, (ArrayVector) source, rows, count, (MultiValuedColumnVector) target);
    }
  }

  private static void fillLongs(FlatVector source, int[] rows, int count, LongColumnVector target) {
    if (target instanceof DateColumnVector dates) {
      dates.setUsingProlepticCalendar(true);
    }
    for (int i = 0; i < count; i++) {
      target.vector[i] = source.integerAt(rows[i]);
    }
  }

  private static void fillBytes(
      BytesVector source, int[] rows, int count, BytesColumnVector target) {
    Arrays.fill(target.vector, 0, count, source.data);
    for (int i = 0; i < count; i++) {
      int length = source.lengths[rows[i]];
      target.start[i] = length == 0 ? 0 : source.starts[rows[i]];
      target.length[i] = length;
    }
  }

  private static void fillDecimals(
      WideDecimalVector source, int scale, int[] rows, int count, DecimalColumnVector target) {
    byte[] bytes = new byte[WIDE_BYTES];
    for (int i = 0; i < count; i++) {
      if (!target.isNull[i]) {
        source.putBigEndian(rows[i], bytes, 0, WIDE_BYTES);
        target.vector[i].setFromBigIntegerBytesAndScale(bytes, scale);
      }
    }
  }

  private static void fillTimes(
      LongVector source, int[] rows, int count, TimestampColumnVector target) {
    target.setIsUTC(true);
    target.setUsingProlepticCalendar(true);
    for (int i = 0; i < count; i++) {
      long micros = target.isNull[i] ? 0 : source.values[rows[i]];
      // ORC-763: the format gives this second and the next the same number.
      if (micros < 0 && micros >= 1000 - Values.MICROS_PER_SECOND) {
        throw WriteOptions.unfit("ORC cannot hold a fraction of the last second of 1969");
      }
      target.time[i] = Math.floorDiv(micros, 1000);
      target.nanos[i] = (int) Math.floorMod(micros, Values.MICROS_PER_SECOND) * 1000;
    }
  }

  private static void fillFields(
      DataType type, StructVector source, int[] rows, int count, ColumnVector... targets) {
    for (int field = 0; field < targets.length; field++) {
      fill(type.child(field), source.fields[field], rows, count, targets[field]);
    }
  }

  private static void fillArrays(
      DataType type, ArrayVector source, int[] rows, int count, MultiValuedColumnVector target) {
    int total = 0;
    for (int i = 0; i < count; i++) {
      target.offsets[i] = total;
      target.lengths[i] = source.lengths[rows[i]];
      total = Math.addExact(total, source.lengths[rows[i]]);
    }
    target.childCount = total;
    int[] elements = new int[total];
    for (int i = 0, at = 0; i < count; i++) {
      for (int element = 0; element < source.lengths[rows[i]]; element++) {
        elements[at++] = source.starts[rows[i]] + element;
      }
    }
    if (target instanceof MapColumnVector maps) {
      fillFields(type, (StructVector) source.elements, elements, total, maps.keys, maps.values);
    } else {
      fill(type.child(0), source.elements, elements, total, ((ListColumnVector) target).child);
    }
  }
}
