package io.forager.scan.internal.table;

import io.forager.catalog.Bucketing;
import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.prune.BucketHash;
import io.forager.scan.internal.prune.Range;
import io.forager.scan.internal.prune.ValueSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a table claims to be bucketed. Nothing makes its files keep to that.
 *
 * @param columns the positions of {@code fields} in the table
 * @param hiveHash the hash of the files that Hive named
 */
public record Buckets(int count, List<Integer> columns, List<Field> fields, BucketHash hiveHash) {
  private static final int MOST_KEYS = 10_000;
  private static final String SPARK_SCHEMA = "spark.sql.sources.schema.";
  private static final Pattern HIVE_NAME = Pattern.compile("(\\d{5,6})_\\d+(_copy_\\d+)?(\\..*)?");
  private static final Pattern SPARK_NAME = Pattern.compile("part-.*_(\\d{5})\\.c\\d{3}(\\..*)?");
  private static final Pattern SPARK_AS_HIVE_NAME = Pattern.compile("(\\d{5})_0_part-.*");

  /** What a file's name says of all its rows. */
  public record Claim(BucketHash hash, int bucket) {}

  /** Null if the table has no buckets, or has them on columns of other types than can be hashed. */
  static @Nullable Buckets of(Table table, List<Field> dataColumns) {
    Bucketing declared = declaration(table);
    List<Integer> columns =
        declared.columns().stream().map(name -> Field.indexOf(dataColumns, name)).toList();
    if (declared.count() < 2 || columns.isEmpty() || columns.contains(-1)) {
      return null;
    }
    List<Field> fields = columns.stream().map(dataColumns::get).toList();

    return fields.stream().allMatch(field -> BucketHash.supports(field.type()))
        ? new Buckets(declared.count(), columns, fields, BucketHash.ofHive(table))
        : null;
  }

  public @Nullable Claim claimOf(String fileName) {
    Claim claim = claim(HIVE_NAME, hiveHash, fileName);
    claim = claim != null ? claim : claim(SPARK_AS_HIVE_NAME, BucketHash.HIVE_1, fileName);
    return claim != null ? claim : claim(SPARK_NAME, BucketHash.SPARK, fileName);
  }

  public int bucketOf(BucketHash hash, List<? extends @Nullable Object> key) {
    return hash.bucket(fields.stream().map(Field::type).toList(), key, count);
  }

  /** The buckets in which {@code hash} may have put rows that pass the filters. */
  public BitSet wanted(BucketHash hash, List<Expr> filters) {
    BitSet wanted = new BitSet();
    List<List<@Nullable Object>> keys = List.of(List.of());
    for (int i = 0; i < columns.size(); i++) {
      List<@Nullable Object> values = points(ValueSet.of(filters, columns.get(i)));
      DataType type = fields.get(i).type();
      if (values == null
          || (long) keys.size() * values.size() > MOST_KEYS
          || !values.stream().allMatch(value -> hash.isCertainOf(type, value))) {
        wanted.set(0, count);
        return wanted;
      }
      keys = extend(keys, values);
    }
    keys.forEach(key -> wanted.set(bucketOf(hash, key)));
    return wanted;
  }

  /**
   * Spark keeps the buckets of its own tables in properties, so that Hive does not rely on them.
   */
  static Bucketing declaration(Table table) {
    Map<String, String> properties = table.parameters();
    String count = properties.getOrDefault(SPARK_SCHEMA + "numBuckets", "");
    if (!count.matches("\\d{1,6}")) {
      return table.layout().bucketing();
    }
    return new Bucketing(
        Integer.parseInt(count),
        SparkSchema.numbered(table, ".bucketCol."),
        SparkSchema.numbered(table, ".sortCol.").stream()
            .map(name -> new Bucketing.SortColumn(name, true))
            .toList());
  }

  private @Nullable Claim claim(Pattern pattern, BucketHash hash, String fileName) {
    Matcher name = pattern.matcher(fileName);
    int bucket = name.matches() ? Integer.parseInt(name.group(1)) : count;
    return bucket < count ? new Claim(hash, bucket) : null;
  }

  private static @Nullable List<@Nullable Object> points(ValueSet set) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Range range : set.ranges()) {
      if (!range.isPoint()) {
        return null;
      }
      values.add(range.low());
    }
    if (set.hasNull()) {
      values.add(null);
    }
    return values;
  }

  private static List<List<@Nullable Object>> extend(
      List<List<@Nullable Object>> keys, List<@Nullable Object> values) {
    List<List<@Nullable Object>> longer = new ArrayList<>();
    for (List<@Nullable Object> key : keys) {
      for (Object value : values) {
        List<@Nullable Object> copy = new ArrayList<>(key);
        copy.add(value);
        longer.add(copy);
      }
    }
    return longer;
  }
}
