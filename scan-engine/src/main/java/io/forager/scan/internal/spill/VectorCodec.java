package io.forager.scan.internal.spill;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.WideDecimalVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Turns vectors into bytes and back, within one release. One walk serves both directions. */
public final class VectorCodec {
  private final boolean writes;
  private ByteBuffer buffer;

  private VectorCodec(ByteBuffer buffer, boolean writes) {
    this.buffer = buffer.order(ByteOrder.LITTLE_ENDIAN);
    this.writes = writes;
  }

  /**
   * Encodes vectors that were filled by appending, so that their strings and elements have no gaps.
   */
  public static ByteBuffer encode(FlatVector[] columns, int rows) {
    VectorCodec codec =
        new VectorCodec(
            ByteBuffer.allocate(Math.toIntExact(FlatVector.sizeInBytes(columns))), true);
    for (FlatVector column : columns) {
      codec.transfer(column, rows);
    }
    return codec.buffer.flip();
  }

  public static FlatVector[] decode(ByteBuffer bytes, List<DataType> types, int rows) {
    VectorCodec codec = new VectorCodec(bytes, false);
    FlatVector[] columns =
        types.stream().map(type -> FlatVector.create(type, rows)).toArray(FlatVector[]::new);
    for (FlatVector column : columns) {
      codec.transfer(column, rows);
    }
    return columns;
  }

  private void transfer(FlatVector vector, int rows) {
    vector.ensureCapacity(rows);
    nulls(vector, rows);
    if (vector instanceof IntVector ints) {
      ints(ints.values, rows);
    } else if (vector instanceof LongVector longs) {
      longs(longs.values, rows);
    } else if (vector instanceof DoubleVector doubles) {
      doubles(doubles.values, rows);
    } else if (vector instanceof WideDecimalVector wide) {
      longs(wide.high, rows);
      longs(wide.low, rows);
    } else if (vector instanceof BytesVector strings) {
      int length = slices(strings.starts, strings.lengths, rows);
      strings.data = writes ? strings.data : new byte[length];
      bytes(strings.data, length);
    } else if (vector instanceof ArrayVector arrays) {
      transfer(arrays.elements, slices(arrays.starts, arrays.lengths, rows));
    } else {
      for (FlatVector field : ((StructVector) vector).fields) {
        transfer(field, rows);
      }
    }
  }

  private void nulls(FlatVector vector, int rows) {
    byte[] any = {(byte) (vector.nulls == null ? 0 : 1)};
    bytes(any, 1);
    byte[] flags = new byte[any[0] * rows];
    for (int row = 0; writes && row < flags.length; row++) {
      flags[row] = (byte) (vector.isNull(row) ? 1 : 0);
    }
    bytes(flags, flags.length);
    for (int row = 0; !writes && row < flags.length; row++) {
      if (flags[row] != 0) {
        vector.setNull(row);
      }
    }
  }

  /** Returns where the last slice ends. */
  private int slices(int[] starts, int[] lengths, int rows) {
    ints(starts, rows);
    ints(lengths, rows);
    int end = 0;
    for (int row = 0; row < rows; row++) {
      end = Math.max(end, starts[row] + lengths[row]);
    }
    return end;
  }

  private void bytes(byte[] values, int count) {
    if (writes) {
      next(count).put(values, 0, count);
    } else {
      next(count).get(values, 0, count);
    }
  }

  private void ints(int[] values, int count) {
    if (writes) {
      next(count * Integer.BYTES).asIntBuffer().put(values, 0, count);
    } else {
      next(count * Integer.BYTES).asIntBuffer().get(values, 0, count);
    }
  }

  private void longs(long[] values, int count) {
    if (writes) {
      next(count * Long.BYTES).asLongBuffer().put(values, 0, count);
    } else {
      next(count * Long.BYTES).asLongBuffer().get(values, 0, count);
    }
  }

  private void doubles(double[] values, int count) {
    if (writes) {
      next(count * Double.BYTES).asDoubleBuffer().put(values, 0, count);
    } else {
      next(count * Double.BYTES).asDoubleBuffer().get(values, 0, count);
    }
  }

  private ByteBuffer next(int length) {
    if (length > buffer.remaining()) {
      buffer =
          ByteBuffer.allocate(Math.addExact(buffer.capacity() + buffer.capacity() / 2, length))
              .put(buffer.flip());
    }
    int start = buffer.position();
    buffer.position(start + length);
    return buffer.slice(start, length).order(ByteOrder.LITTLE_ENDIAN);
  }
}
