package io.forager.scan.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.Partition;
import io.forager.scan.internal.expr.TextParsing;
import io.forager.scan.internal.expr.ValueText;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Values;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the text of partition values. */
public final class PartitionValues {
  private PartitionValues() {}

  /** The value, or as in Hive, null for the NULL marker and for text that is not of the type. */
  public static @Nullable Object parse(String text, DataType type, ZoneId zone) {
    if (text.equals(Partition.NULL_VALUE)) {
      return null;
    }
    if (type.isText()) {
      return text
          + " "
              .repeat(
                  type.kind() == DataType.Kind.CHAR
                      ? Math.max(0, type.precision() - text.codePointCount(0, text.length()))
                      : 0);
    }
    byte[] bytes = text.getBytes(UTF_8);
    FlatVector value = FlatVector.create(type, 1);
    return TextParsing.parse(type, bytes, 0, bytes.length, zone, value, 0)
        ? Values.get(type, value, 0)
        : null;
  }

  /** The text that {@link #parse} reads as this value. */
  public static String spell(@Nullable Object value, DataType type) {
    return value == null ? Partition.NULL_VALUE : ValueText.of(type, value);
  }

  /** As in Hive and Spark, an empty string goes to the partition of NULL. */
  public static List<String> spell(List<Field> keys, List<@Nullable Object> values) {
    return IntStream.range(0, keys.size())
        .mapToObj(i -> values.get(i) == null ? "" : ValueText.of(keys.get(i).type(), values.get(i)))
        .map(text -> text.isEmpty() ? Partition.NULL_VALUE : text)
        .toList();
  }
}
