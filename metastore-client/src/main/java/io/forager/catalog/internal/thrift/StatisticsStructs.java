package io.forager.catalog.internal.thrift;

import io.forager.catalog.ColumnSummary;
import io.forager.catalog.ColumnSummary.Kind;
import io.forager.catalog.Statistics;
import io.forager.catalog.TableName;
import io.forager.shaded.hive.api.BinaryColumnStatsData;
import io.forager.shaded.hive.api.BooleanColumnStatsData;
import io.forager.shaded.hive.api.ColumnStatistics;
import io.forager.shaded.hive.api.ColumnStatisticsData;
import io.forager.shaded.hive.api.ColumnStatisticsDesc;
import io.forager.shaded.hive.api.ColumnStatisticsObj;
import io.forager.shaded.hive.api.Date;
import io.forager.shaded.hive.api.DateColumnStatsData;
import io.forager.shaded.hive.api.Decimal;
import io.forager.shaded.hive.api.DecimalColumnStatsData;
import io.forager.shaded.hive.api.DoubleColumnStatsData;
import io.forager.shaded.hive.api.LongColumnStatsData;
import io.forager.shaded.hive.api.StringColumnStatsData;
import io.forager.shaded.hive.api.Timestamp;
import io.forager.shaded.hive.api.TimestampColumnStatsData;
import io.forager.shaded.thrift.TBase;
import io.forager.shaded.thrift.TFieldIdEnum;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Column statistics to and from Hive's eight structs for them, which name their fields alike. */
public final class StatisticsStructs {
  private static final int MAX_FIELD_ID = 6;

  /** A kind plus this names its field in the union. */
  private static final String SUFFIX = "_STATS";

  private StatisticsStructs() {}

  public static ColumnSummary summary(ColumnStatisticsObj column, long analyzedAt) {
    ColumnStatisticsData data = column.getStatsData();

    Kind kind = Kind.valueOf(data.getSetField().name().replace(SUFFIX, ""));
    Map<String, Object> fields = fields((TBase<?, ?>) data.getFieldValue());
    ToLongFunction<String> count = name -> (long) fields.getOrDefault(name, 0L);
    return new ColumnSummary(
        column.getColName().toLowerCase(Locale.ROOT),
        column.getColType(),
        kind,
        analyzedAt,
        new ColumnSummary.Counts(
            count.applyAsLong("numNulls"),
            count.applyAsLong("numDVs"),
            count.applyAsLong("numTrues"),
            count.applyAsLong("numFalses")),
        text(fields.get("lowValue")),
        text(fields.get("highValue")),
        count.applyAsLong("maxColLen"),
        (double) fields.getOrDefault("avgColLen", 0.0),
        text(fields.get("bitVectors")),
        text(fields.get("histogram")));
  }

  public static List<ColumnStatisticsObj> structs(List<ColumnSummary> summaries) {
    return summaries.stream().map(StatisticsStructs::struct).toList();
  }

  public static ColumnStatistics struct(
      TableName table, String partition, List<ColumnSummary> summaries) {
    ColumnStatisticsDesc subject =
        new ColumnStatisticsDesc(
            partition.equals(Statistics.TABLE), table.database().name(), table.name());
    subject.setCatName(table.database().catalog());
    subject.setPartName(partition.equals(Statistics.TABLE) ? null : partition);
    subject.setLastAnalyzed(
        summaries.stream().mapToLong(ColumnSummary::analyzedAt).min().orElse(0));
    return new ColumnStatistics(subject, structs(summaries));
  }

  private static ColumnStatisticsObj struct(ColumnSummary summary) {
    TBase<?, ?> data =
        switch (summary.kind()) {
          case BOOLEAN -> new BooleanColumnStatsData();
          case LONG -> new LongColumnStatsData();
          case DOUBLE -> new DoubleColumnStatsData();
          case STRING -> new StringColumnStatsData();
          case BINARY -> new BinaryColumnStatsData();
          case DECIMAL -> new DecimalColumnStatsData();
          case DATE -> new DateColumnStatsData();
          case TIMESTAMP -> new TimestampColumnStatsData();
        };
    fill(data, summary);
    return new ColumnStatisticsObj(
        summary.column(),
        summary.typeName(),
        new ColumnStatisticsData(
            ColumnStatisticsData._Fields.valueOf(summary.kind() + SUFFIX), data));
  }

  private static <F extends TFieldIdEnum> Map<String, Object> fields(TBase<?, F> struct) {
    Map<String, Object> values = new HashMap<>();
    fieldsOf(struct).stream()
        .filter(struct::isSet)
        .forEach(field -> values.put(field.getFieldName(), struct.getFieldValue(field)));
    return values;
  }

  private static <F extends TFieldIdEnum> void fill(TBase<?, F> struct, ColumnSummary summary) {
    for (F field : fieldsOf(struct)) {
      Object value =
          switch (field.getFieldName()) {
            case "numNulls" -> summary.counts().nulls();
            case "numDVs" -> summary.counts().distinct();
            case "numTrues" -> summary.counts().trues();
            case "numFalses" -> summary.counts().falses();
            case "maxColLen" -> summary.maxLength();
            case "avgColLen" -> summary.averageLength();
            case "lowValue" -> bound(summary.kind(), summary.low());
            case "highValue" -> bound(summary.kind(), summary.high());
            case "bitVectors" -> bytes(summary.sketch());
            default -> bytes(summary.histogram());
          };
      struct.setFieldValue(field, value);
    }
  }

  private static <F extends TFieldIdEnum> List<F> fieldsOf(TBase<?, F> struct) {
    return IntStream.rangeClosed(1, MAX_FIELD_ID)
        .mapToObj(struct::fieldForId)
        .filter(Objects::nonNull)
        .toList();
  }

  private static @Nullable String text(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    if (value instanceof Decimal decimal) {
      return new BigDecimal(new BigInteger(decimal.getUnscaled()), decimal.getScale()).toString();
    }
    if (value instanceof Date date) {
      return Long.toString(date.getDaysSinceEpoch());
    }
    if (value instanceof Timestamp timestamp) {
      return Long.toString(timestamp.getSecondsSinceEpoch());
    }
    return value == null ? null : value.toString();
  }

  private static @Nullable Object bound(Kind kind, @Nullable String text) {
    if (text == null) {
      return null;
    }
    return switch (kind) {
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL ->
          new Decimal(
              (short) new BigDecimal(text).scale(),
              ByteBuffer.wrap(new BigDecimal(text).unscaledValue().toByteArray()));
      case DATE -> new Date(Long.parseLong(text));
      case TIMESTAMP -> new Timestamp(Long.parseLong(text));
      default -> Long.valueOf(text);
    };
  }

  private static byte @Nullable [] bytes(@Nullable String text) {
    return text == null ? null : Base64.getDecoder().decode(text);
  }
}
