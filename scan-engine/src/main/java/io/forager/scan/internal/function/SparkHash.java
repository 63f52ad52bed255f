package io.forager.scan.internal.function;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Hashing;
import io.forager.scan.internal.vector.WideDecimalVector;
import java.time.ZoneId;

/**
 * Spark's hashes of values of any type. Each value's hash seeds the next, and a NULL changes
 * nothing.
 */
public enum SparkHash {
  /** MurmurHash3, except that Spark mixes each trailing byte as a word of its own. */
  MURMUR3 {
    @Override
    public long ofInt(int value, long seed) {
      return finish(mix((int) seed, value), Integer.BYTES);
    }

    @Override
    public long ofLong(long value, long seed) {
      return finish(mix(mix((int) seed, (int) value), (int) (value >>> Integer.SIZE)), Long.BYTES);
    }

    @Override
    public long ofBytes(byte[] data, int start, int length, long seed) {
      int hash = (int) seed;
      int done = 0;
      for (; done + Integer.BYTES <= length; done += Integer.BYTES) {
        hash = mix(hash, (int) Hashing.prefix(data, start + done, Integer.BYTES));
      }
      for (; done < length; done++) {
        hash = mix(hash, data[start + done]);
      }
      return finish(hash, length);
    }

    private int mix(int hash, int word) {
      return Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593), 13)
              * 5
          + 0xe6546b64;
    }

    private int finish(int hash, int length) {
      int bits = hash ^ length;
      bits = (bits ^ (bits >>> 16)) * 0x85ebca6b;
      bits = (bits ^ (bits >>> 13)) * 0xc2b2ae35;
      return bits ^ (bits >>> 16);
    }
  },
  XXHASH64 {
    @Override
    public long ofInt(int value, long seed) {
      return XxHash64.ofInt(value, seed);
    }

    @Override
    public long ofLong(long value, long seed) {
      return XxHash64.ofLong(value, seed);
    }

    @Override
    public long ofBytes(byte[] data, int start, int length, long seed) {
      return XxHash64.ofBytes(data, start, length, seed);
    }
  };

  private static final long SEED = 42;

  public abstract long ofInt(int value, long seed);

  public abstract long ofLong(long value, long seed);

  public abstract long ofBytes(byte[] data, int start, int length, long seed);

  /** Sets the hash of all arguments. */
  void apply(Row row) {
    long hash = SEED;
    for (int i = 0; i < row.argumentCount(); i++) {
      hash = of(row.type(i), row.element(i), hash, row.zone());
    }
    row.setLong(hash);
  }

  private long of(DataType type, Element value, long seed, ZoneId zone) {
    if (value.isNull()) {
      return seed;
    }
    if (value.vector() instanceof BytesVector strings) {
      return ofBytes(
          strings.data, strings.starts[value.index()], strings.lengths[value.index()], seed);
    }
    if (value.vector() instanceof WideDecimalVector wide) {
      byte[] bytes = wide.get(value.index()).toByteArray();
      return ofBytes(bytes, 0, bytes.length, seed);
    }
    return switch (type.kind()) {
      case BIGINT, DECIMAL, DAY_TIME_INTERVAL -> ofLong(value.asLong(), seed);
      case TIMESTAMP -> ofLong(Zones.toInstant(value.asLong(), zone), seed);
      case FLOAT -> ofInt(Float.floatToIntBits((float) value.asDouble() + 0f), seed);
      case DOUBLE -> ofLong(Double.doubleToLongBits(value.asDouble() + 0.0), seed);
      case ARRAY, MAP, STRUCT -> ofNested(type, value, seed, zone);
      default -> ofInt((int) value.asLong(), seed);
    };
  }

  private long ofNested(DataType type, Element value, long seed, ZoneId zone) {
    long hash = seed;
    if (type.kind() == Kind.STRUCT) {
      for (int i = 0; i < type.fields().size(); i++) {
        hash = of(type.child(i), value.field(i), hash, zone);
      }
    } else {
      for (Element element : value.array()) {
        hash = of(type.elementType(), element, hash, zone);
      }
    }
    return hash;
  }
}
