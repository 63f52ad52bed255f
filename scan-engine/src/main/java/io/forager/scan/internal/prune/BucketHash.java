package io.forager.scan.internal.prune;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.Table;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.format.time.HybridCalendar;
import io.forager.scan.internal.function.ScalarFunction;
import io.forager.scan.internal.function.SparkHash;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LittleEndian;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways in which writers choose a row's bucket. */
public enum BucketHash {
  /** Hive's {@code bucketing_version} 1: Java's hash codes. */
  HIVE_1,

  /** Hive's {@code bucketing_version} 2: Murmur3 of each value's big-endian bytes. */
  HIVE_2,

  /** Murmur3, where each column's hash is the next one's seed. */
  SPARK;

  private static final int HIVE_SEED = 104_729;
  private static final int SPARK_SEED = 42;

  public static BucketHash ofHive(Table table) {
    return "2".equals(table.parameters().get("bucketing_version")) ? HIVE_2 : HIVE_1;
  }

  /** Whether all three hashes take the type, so that files can be pruned by it. */
  public static boolean supports(DataType type) {
    return type.isIntegral() || type.kind() == Kind.DATE || type.kind() == Kind.STRING;
  }

  /** Of the types left out, Hive hashes whatever its buffers hold besides the value. */
  public boolean isDefinedFor(DataType type) {
    return supports(type)
        || (this != SPARK && (type.isText() || type.isFloating() || type.kind() == Kind.BOOLEAN))
        || (this == HIVE_1 && (type.isDecimal() || type.kind() == Kind.BINARY));
  }

  /** False for values that releases of one writer may hash differently. */
  public boolean isCertainOf(DataType type, @Nullable Object value) {
    if (value instanceof byte[] text && this != SPARK) {
      for (byte each : text) {
        if (each < 0) {
          return false;
        }
      }
    }
    return !(type.kind() == Kind.DATE
        && value instanceof Long day
        && day < HybridCalendar.FIRST_GREGORIAN_DAY);
  }

  /** The bucket of one key, whose values are each a Long, a byte[] or null. */
  public int bucket(List<DataType> types, List<? extends @Nullable Object> key, int buckets) {
    Vector[] vectors = new Vector[types.size()];
    Arrays.setAll(
        vectors,
        i ->
            Values.constant(
                key.get(i) instanceof byte[] ? DataType.BINARY : DataType.BIGINT, key.get(i)));
    return bucket(types, vectors, 0, buckets);
  }

  public int bucket(List<DataType> types, Vector[] key, int row, int buckets) {
    int hash = this == SPARK ? SPARK_SEED : 0;
    for (int i = 0; i < key.length; i++) {
      FlatVector values = key[i].base();
      int at = key[i].indexOf(row);
      boolean isNull = values.isNull(at);
      hash =
          switch (this) {
            case HIVE_1 -> 31 * hash + (isNull ? 0 : hive1(types.get(i), values, at));
            case HIVE_2 -> 31 * hash + (isNull ? 0 : hive2(types.get(i), values, at));
            case SPARK -> isNull ? hash : spark(types.get(i), values, at, hash);
          };
    }
    return this == SPARK ? Math.floorMod(hash, buckets) : (hash & Integer.MAX_VALUE) % buckets;
  }

  /** The function that gives each key's bucket, from 0. */
  public Expr call(List<Expr> key, int buckets) {
    return new Expr.Call(new BucketOf(this, buckets), key, DataType.INT);
  }

  private static int hive1(DataType type, FlatVector values, int at) {
    if (values instanceof BytesVector bytes) {
      int hash = type.kind() == Kind.STRING ? 0 : 1;
      for (int i = bytes.starts[at], end = end(type, bytes, at); i < end; i++) {
        hash = 31 * hash + bytes.data[i];
      }
      return hash;
    }
    return switch (type.kind()) {
      case BIGINT -> Long.hashCode(values.integerAt(at));
      case FLOAT -> Float.hashCode((float) ((DoubleVector) values).values[at]);
      case DOUBLE -> Double.hashCode(((DoubleVector) values).values[at]);
      case DECIMAL -> {
        BigDecimal shortest = Values.decimal(values, at, type.scale()).stripTrailingZeros();
        yield shortest.setScale(Math.max(0, shortest.scale())).hashCode();
      }
      default -> (int) values.integerAt(at);
    };
  }

  private static int hive2(DataType type, FlatVector values, int at) {
    if (values instanceof BytesVector bytes) {
      return murmur3(bytes.data, bytes.starts[at], end(type, bytes, at));
    }
    // Hive hashes the bits of a floating-point number after turning them into such a number again.
    return switch (type.kind()) {
      case BOOLEAN, TINYINT -> (int) values.integerAt(at);
      case SMALLINT -> {
        int number = (int) values.integerAt(at);
        yield finish(
            HIVE_SEED ^ scramble((byte) (number >> 8) ^ ((byte) number << 8)), Short.BYTES);
      }
      case BIGINT -> murmur3(values.integerAt(at));
      case FLOAT ->
          murmur3(
              Float.floatToIntBits(
                  (float) Float.floatToIntBits((float) ((DoubleVector) values).values[at])));
      case DOUBLE ->
          murmur3(
              Double.doubleToLongBits(
                  (double) Double.doubleToLongBits(((DoubleVector) values).values[at])));
      default -> murmur3((int) values.integerAt(at));
    };
  }

  private static int spark(DataType type, FlatVector values, int at, int seed) {
    if (values instanceof BytesVector bytes) {
      return (int) SparkHash.MURMUR3.ofBytes(bytes.data, bytes.starts[at], bytes.lengths[at], seed);
    }
    return (int)
        (type.kind() == Kind.BIGINT
            ? SparkHash.MURMUR3.ofLong(values.integerAt(at), seed)
            : SparkHash.MURMUR3.ofInt((int) values.integerAt(at), seed));
  }

  /** A CHAR is hashed without its padding. */
  private static int end(DataType type, BytesVector bytes, int at) {
    int end = bytes.starts[at] + bytes.lengths[at];
    while (type.kind() == Kind.CHAR && end > bytes.starts[at] && bytes.data[end - 1] == ' ') {
      end--;
    }
    return end;
  }

  private static int murmur3(int number) {
    return (int) SparkHash.MURMUR3.ofInt(Integer.reverseBytes(number), HIVE_SEED);
  }

  private static int murmur3(long number) {
    return (int) SparkHash.MURMUR3.ofLong(Long.reverseBytes(number), HIVE_SEED);
  }

  /** Hive departs from Murmur3 in taking the last bytes as signed. */
  private static int murmur3(byte[] data, int start, int end) {
    int hash = HIVE_SEED;
    int at = start;
    for (; at + Integer.BYTES <= end; at += Integer.BYTES) {
      hash = Integer.rotateLeft(hash ^ scramble(LittleEndian.intAt(data, at)), 13) * 5 + 0xe6546b64;
    }
    int tail = 0;
    for (int shift = 0; at < end; shift += Byte.SIZE) {
      tail ^= data[at++] << shift;
    }
    return finish(hash ^ scramble(tail), end - start);
  }

  private static int scramble(int word) {
    return Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593;
  }

  private static int finish(int mixed, int length) {
    int hash = mixed ^ length;
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }

  private record BucketOf(BucketHash hash, int count) implements ScalarFunction {
    @Override
    public String name() {
      return "bucket";
    }

    @Override
    public Kernel newKernel(List<DataType> types, DataType resultType, ZoneId zone) {
      IntVector buckets = new IntVector(Vector.MAX_ROWS);
      return (arguments, rows) -> {
        for (int row = 0; row < rows; row++) {
          buckets.values[row] = hash.bucket(types, arguments, row, count);
        }
        return buckets;
      };
    }
  }
}
