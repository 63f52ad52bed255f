package io.forager.spark.internal.read;

import io.forager.catalog.Field;
import io.forager.scan.internal.prune.BucketHash;
import io.forager.spark.internal.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * A way of bucketing, as a function of the catalog. Spark joins two tables without a shuffle if
 * both are laid out by the same one.
 */
public record BucketFunction(BucketHash hash, int count) implements UnboundFunction {
  private static final Pattern NAME =
      Pattern.compile("bucket_(hive_1|hive_2|spark)_([1-9]\\d{0,5})");

  public static Optional<BucketFunction> named(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches()
        ? Optional.of(
            new BucketFunction(
                BucketHash.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
                Integer.parseInt(parts.group(2))))
        : Optional.empty();
  }

  @Override
  public String name() {
    return "bucket_" + hash.name().toLowerCase(Locale.ROOT) + "_" + count;
  }

  @Override
  public String description() {
    return name() + "(key, ...) is the bucket that holds the rows with this key";
  }

  @Override
  public BoundFunction bind(StructType arguments) {
    List<io.forager.catalog.DataType> types =
        SparkTypes.fromSpark(arguments.fields()).stream().map(Field::type).toList();
    if (!types.stream().allMatch(BucketHash::supports)) {
      throw new UnsupportedOperationException("A bucket's key has integers, dates and strings");
    }
    return new Bound(name(), hash, count, types);
  }

  private record Bound(
      String name, BucketHash hash, int count, List<io.forager.catalog.DataType> types)
      implements ScalarFunction<Integer> {
    @Override
    public String canonicalName() {
      return "forager." + name + types;
    }

    @Override
    public DataType[] inputTypes() {
      return types.stream().map(SparkTypes::toSpark).toArray(DataType[]::new);
    }

    @Override
    public DataType resultType() {
      return DataTypes.IntegerType;
    }

    @Override
    public boolean isResultNullable() {
      return false;
    }

    @Override
    public Integer produceResult(InternalRow row) {
      List<@Nullable Object> key = new ArrayList<>();
      for (int i = 0; i < types.size(); i++) {
        Object value = row.isNullAt(i) ? null : row.get(i, SparkTypes.toSpark(types.get(i)));
        if (value instanceof UTF8String text) {
          key.add(text.getBytes());
        } else {
          key.add(value == null ? null : ((Number) value).longValue());
        }
      }
      return hash.bucket(types, key, count);
    }
  }
}
