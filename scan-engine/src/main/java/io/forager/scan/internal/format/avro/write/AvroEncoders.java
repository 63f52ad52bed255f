package io.forager.scan.internal.format.avro.write;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.time.StoredTimes;
import io.forager.scan.internal.format.time.WallClock;
import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Decimals;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.WideDecimalVector;
import java.time.ZoneId;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.avro.Schema;

/** Builds the code that writes a value of a column's type in a field's schema. */
record AvroEncoders(WriteOptions options) {
  /** Keeps no state, so threads share it. */
  @FunctionalInterface
  interface Encoder {
    void write(FlatVector vector, int row, ByteSink out);
  }

  /** For any value, NULL too. */
  Encoder of(Schema schema, DataType type) {
    List<Schema> branches = schema.isUnion() ? schema.getTypes() : List.of(schema);
    int nullBranch = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
    if (branches.size() > (nullBranch < 0 ? 1 : 2)) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "an Avro union of several types cannot be written");
    }
    int valueBranch = nullBranch == 0 ? branches.size() - 1 : 0;
    Encoder present = present(branches.get(valueBranch), type);
    boolean tagged = schema.isUnion();
    return (vector, row, out) -> {
      boolean isNull = vector.isNull(row);
      if (isNull && nullBranch < 0) {
        throw WriteOptions.unfit("the table's Avro schema allows no NULL here");
      }
      if (tagged) {
        writeLong(isNull ? nullBranch : valueBranch, out);
      }
      if (!isNull) {
        present.write(vector, row, out);
      }
    };
  }

  private Encoder present(Schema schema, DataType type) {
    return switch (schema.getType()) {
      case NULL -> (vector, row, out) -> {};
      case BOOLEAN -> (vector, row, out) -> out.write(((IntVector) vector).values[row]);
      case INT, LONG -> integer(schema, type);
      case FLOAT ->
          (vector, row, out) ->
              out.writeLittleEndian(
                  Float.floatToIntBits((float) ((DoubleVector) vector).values[row]), Float.BYTES);
      case DOUBLE ->
          (vector, row, out) ->
              out.writeLittleEndian(
                  Double.doubleToLongBits(((DoubleVector) vector).values[row]), Double.BYTES);
      case STRING, BYTES -> type.isDecimal() ? decimal(0) : AvroEncoders::writeBytes;
      case FIXED ->
          type.isDecimal() ? decimal(schema.getFixedSize()) : fixed(schema.getFixedSize());
      case ENUM -> symbol(schema);
      case ARRAY -> items(of(schema.getElementType(), type.child(0)));
      case MAP ->
          items(
              fields(
                  of(Schema.create(Schema.Type.STRING), type.child(0)),
                  of(schema.getValueType(), type.child(1))));
      case RECORD, UNION -> record(schema, type);
    };
  }

  private Encoder record(Schema schema, DataType type) {
    if (type.kind() != DataType.Kind.STRUCT) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "an Avro record that contains itself cannot be written");
    }
    return fields(
        schema.getFields().stream()
            .map(field -> of(field.schema(), type.child(field.pos())))
            .toArray(Encoder[]::new));
  }

  private Encoder integer(Schema schema, DataType type) {
    LongUnaryOperator toStored =
        type.kind() == DataType.Kind.TIMESTAMP
            ? timestamps(schema.getProp("logicalType"))
            : type.kind() == DataType.Kind.DATE && !options.sparkSource()
                ? day -> StoredTimes.hybridDay((int) day)
                : number -> number;
    return (vector, row, out) -> writeLong(toStored.applyAsLong(vector.integerAt(row)), out);
  }

  private LongUnaryOperator timestamps(String logical) {
    ZoneId zone = options.zone();
    WallClock reader = options.sparkSource() ? WallClock.in(zone) : WallClock.legacy(zone, zone);
    LongUnaryOperator micros =
        logical.startsWith("local-")
            ? time -> time
            : options.sparkSource()
                ? time -> StoredTimes.micros(reader, time)
                : time -> StoredTimes.hybridMicros(reader, time);
    return logical.endsWith("-millis")
        ? micros.andThen(AvroEncoders::toMillis)
        : logical.endsWith("-nanos") ? micros.andThen(AvroEncoders::toNanos) : micros;
  }

  private static long toMillis(long micros) {
    if (micros % 1000 != 0) {
      throw WriteOptions.unfit(
          "this Avro table holds timestamps to the millisecond; cut the rest off with date_trunc('millisecond', ...)");
    }
    return micros / 1000;
  }

  private static long toNanos(long micros) {
    if (!Decimals.productFits(micros, 1000)) {
      throw WriteOptions.unfit("Avro's timestamp-nanos holds only the years 1678 to 2261");
    }
    return micros * 1000;
  }

  /** In {@code width} bytes or, with 0, in as few as it takes. */
  private static Encoder decimal(int width) {
    return (vector, row, out) -> {
      long low = Decimals.lows(vector)[row];
      long high = vector instanceof WideDecimalVector wide ? wide.high[row] : low >> 63;
      long sign = high >> 63;
      int bits =
          high == sign
              ? Long.SIZE - Long.numberOfLeadingZeros(low ^ sign)
              : 2 * Long.SIZE - Long.numberOfLeadingZeros(high ^ sign);
      int needed = bits / Byte.SIZE + 1;
      if (width == 0) {
        writeLong(needed, out);
      } else if (needed > width) {
        throw WriteOptions.unfit("a decimal does not fit the " + width + " bytes of its Avro type");
      }
      for (int place = Math.max(width, needed) - 1; place >= 0; place--) {
        long word = place < Long.BYTES ? low : place < 2 * Long.BYTES ? high : sign;
        out.write((int) (word >> (Byte.SIZE * (place % Long.BYTES))));
      }
    };
  }

  private static Encoder fixed(int width) {
    return (vector, row, out) -> {
      BytesVector bytes = (BytesVector) vector;
      if (bytes.lengths[row] != width) {
        throw WriteOptions.unfit(
            "its Avro type holds " + width + " bytes, not " + bytes.lengths[row]);
      }
      out.write(bytes.data, bytes.starts[row], width);
    };
  }

  private static Encoder symbol(Schema schema) {
    return (vector, row, out) -> {
      String symbol = ((BytesVector) vector).string(row);
      if (!schema.hasEnumSymbol(symbol)) {
        throw WriteOptions.unfit(
            "'" + symbol + "' is none of the Avro symbols " + schema.getEnumSymbols());
      }
      writeLong(schema.getEnumOrdinal(symbol), out);
    };
  }

  private static Encoder items(Encoder item) {
    return (vector, row, out) -> {
      ArrayVector arrays = (ArrayVector) vector;
      if (arrays.lengths[row] > 0) {
        writeLong(arrays.lengths[row], out);
      }
      for (int i = 0; i < arrays.lengths[row]; i++) {
        item.write(arrays.elements, arrays.starts[row] + i, out);
      }
      out.write(0);
    };
  }

  private static Encoder fields(Encoder... fields) {
    return (vector, row, out) -> {
      for (int i = 0; i < fields.length; i++) {
        fields[i].write(((StructVector) vector).fields[i], row, out);
      }
    };
  }

  private static void writeBytes(FlatVector vector, int row, ByteSink out) {
    BytesVector bytes = (BytesVector) vector;
    writeLong(bytes.lengths[row], out);
    out.write(bytes.data, bytes.starts[row], bytes.lengths[row]);
  }

  private static void writeLong(long value, ByteSink out) {
    out.writeVarint((value << 1) ^ (value >> 63));
  }
}
