package io.forager.app.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.DataType;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.Utf8;
import io.forager.shaded.hiveserver.TColumn;
import io.forager.shaded.thrift.protocol.TType;
import java.nio.ByteBuffer;
import java.util.function.DoubleUnaryOperator;

/**
 * How a column's values travel: as which member of the protocol's union {@code TColumn}, and in
 * which of Thrift's binary forms. Writing these directly spares the generated lists of boxed
 * values.
 *
 * @param width the bytes of one value, or {@link #SIZED}
 */
record WireColumn(short member, byte elementType, int width, ValueWriter value) {
  /** A length, and then so many bytes. */
  static final int SIZED = -1;

  static WireColumn of(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> integers(TColumn._Fields.BOOL_VAL, TType.BOOL, 1);
      case TINYINT -> integers(TColumn._Fields.BYTE_VAL, TType.BYTE, Byte.BYTES);
      case SMALLINT -> integers(TColumn._Fields.I16_VAL, TType.I16, Short.BYTES);
      case INT -> integers(TColumn._Fields.I32_VAL, TType.I32, Integer.BYTES);
      case BIGINT -> integers(TColumn._Fields.I64_VAL, TType.I64, Long.BYTES);
      case DOUBLE -> doubles(value -> value);
      // As in Hive, the float 0.1 becomes the double 0.1, not 0.10000000149.
      case FLOAT -> doubles(value -> Double.parseDouble(Float.toString((float) value)));
      case BINARY -> sized(TColumn._Fields.BINARY_VAL, HiveText.writer(type));
      default ->
          sized(
              TColumn._Fields.STRING_VAL,
              type.isText() || type.isNested()
                  ? mending(HiveText.writer(type))
                  : HiveText.writer(type));
    };
  }

  /** A NULL has a place among the values too, which clients skip. */
  void writeNull(TextBuffer out) {
    out.writeLittleEndian(0, width == SIZED ? Integer.BYTES : width);
  }

  /** Where the value after {@code count} others begins, counting from {@code offset}. */
  int skip(byte[] values, int offset, int count) {
    if (width != SIZED) {
      return offset + count * width;
    }
    ByteBuffer lengths = ByteBuffer.wrap(values);
    int at = offset;
    for (int i = 0; i < count; i++) {
      at += Integer.BYTES + lengths.getInt(at);
    }
    return at;
  }

  private static WireColumn integers(TColumn._Fields member, byte elementType, int width) {
    return new WireColumn(
        member.getThriftFieldId(),
        elementType,
        width,
        (vector, row, out) -> writeBigEndian(vector.integerAt(row), width, out));
  }

  private static WireColumn doubles(DoubleUnaryOperator widening) {
    return new WireColumn(
        TColumn._Fields.DOUBLE_VAL.getThriftFieldId(),
        TType.DOUBLE,
        Double.BYTES,
        (vector, row, out) -> {
          double value = widening.applyAsDouble(((DoubleVector) vector).values[row]);
          writeBigEndian(Double.doubleToLongBits(value), Double.BYTES, out);
        });
  }

  private static WireColumn sized(TColumn._Fields member, ValueWriter content) {
    return new WireColumn(
        member.getThriftFieldId(),
        TType.STRING,
        SIZED,
        (vector, row, out) -> {
          int header = out.extend(Integer.BYTES);
          content.write(vector, row, out);
          int length = out.size() - header - Integer.BYTES;
          for (int i = 0; i < Integer.BYTES; i++) {
            out.array()[header + i] = (byte) (length >>> (Integer.SIZE - Byte.SIZE * (i + 1)));
          }
        });
  }

  /** Replaces malformed UTF-8, on which Python's clients would fail. */
  private static ValueWriter mending(ValueWriter text) {
    return (vector, row, out) -> {
      int start = out.size();
      text.write(vector, row, out);
      if (!Utf8.isAscii(out.array(), start, out.size())) {
        String decoded = new String(out.array(), start, out.size() - start, UTF_8);
        out.truncate(start);
        out.append(decoded);
      }
    };
  }

  private static void writeBigEndian(long value, int width, TextBuffer out) {
    out.writeLittleEndian(Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * width)), width);
  }
}
