package io.forager.scan.internal.format.parquet.write;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.time.StoredTimes;
import io.forager.scan.internal.format.time.WallClock;
import io.forager.scan.internal.vector.FlatVector;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.LogicalTypes;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Maps Hive's types to Parquet's. Everything is optional but a map's key. */
final class FileSchema {
  private static final int INT96_BYTES = 12;

  final List<SchemaElement> elements = new ArrayList<>();
  final List<LeafColumn> leaves = new ArrayList<>();

  private final WritableParquet format;
  private final WriteOptions options;

  FileSchema(WritableParquet format) {
    this.format = format;
    options = format.options;
    elements.add(new SchemaElement("schema").setNum_children(options.columns().size()));
    for (Field column : options.columns()) {
      try {
        add(column, false, List.of(), 0, 0);
      } catch (ForagerException e) {
        throw WriteOptions.inColumn(column, e);
      }
    }
  }

  private void add(
      Field field, boolean required, List<String> parent, int repetition, int outside) {
    DataType type = field.type();
    List<String> path = extend(parent, field.name());
    int definition = required ? outside : outside + 1;
    SchemaElement element =
        new SchemaElement(field.name())
            .setRepetition_type(
                required ? FieldRepetitionType.REQUIRED : FieldRepetitionType.OPTIONAL);
    elements.add(element);
    if (!type.isNested()) {
      leaves.add(new Leaves(element, path, repetition, definition).of(type));
    } else if (type.fields().isEmpty()) {
      throw WriteOptions.unsupportedType("Parquet", type);
    } else if (type.kind() == DataType.Kind.STRUCT) {
      element.setNum_children(type.fields().size());
      type.fields().forEach(child -> add(child, false, path, repetition, definition));
    } else {
      boolean isMap = type.kind() == DataType.Kind.MAP;
      annotate(
              element,
              isMap ? ConvertedType.MAP : ConvertedType.LIST,
              isMap ? LogicalTypes.MAP : LogicalTypes.LIST)
          .setNum_children(1);
      String entries = isMap ? "key_value" : "list";
      elements.add(
          new SchemaElement(entries)
              .setRepetition_type(FieldRepetitionType.REPEATED)
              .setNum_children(type.fields().size()));
      for (int i = 0; i < type.fields().size(); i++) {
        add(
            type.fields().get(i),
            isMap && i == 0,
            extend(path, entries),
            repetition + 1,
            definition + 1);
      }
    }
  }

  private static SchemaElement annotate(
      SchemaElement element, ConvertedType old, LogicalType logical) {
    return element.setConverted_type(old).setLogicalType(logical);
  }

  private static List<String> extend(List<String> path, String name) {
    return Stream.concat(path.stream(), Stream.of(name)).toList();
  }

  /** Completes the element at one place of the schema, for a type that is not nested. */
  private final class Leaves {
    private final SchemaElement element;
    private final List<String> path;
    private final int repetition;
    private final int definition;

    Leaves(SchemaElement element, List<String> path, int repetition, int definition) {
      this.element = element;
      this.path = path;
      this.repetition = repetition;
      this.definition = definition;
    }

    LeafColumn of(DataType type) {
      switch (type.kind()) {
        case TINYINT -> annotate(element, ConvertedType.INT_8, LogicalTypes.INT_8);
        case SMALLINT -> annotate(element, ConvertedType.INT_16, LogicalTypes.INT_16);
        case DATE -> annotate(element, ConvertedType.DATE, LogicalTypes.DATE);
        case CHAR, VARCHAR, STRING -> annotate(element, ConvertedType.UTF8, LogicalTypes.UTF8);
        default -> {}
      }
      return switch (type.kind()) {
        case BOOLEAN -> number(Type.BOOLEAN, NumberLayout.BIT, 1, null);
        case TINYINT, SMALLINT, INT, DATE ->
            number(Type.INT32, NumberLayout.LITTLE_ENDIAN, Integer.BYTES, null);
        case BIGINT -> number(Type.INT64, NumberLayout.LITTLE_ENDIAN, Long.BYTES, null);
        case FLOAT -> number(Type.FLOAT, NumberLayout.FLOAT, Float.BYTES, null);
        case DOUBLE -> number(Type.DOUBLE, NumberLayout.DOUBLE, Double.BYTES, null);
        case DECIMAL -> decimal(type);
        case TIMESTAMP -> timestamp();
        case CHAR, VARCHAR, STRING, BINARY -> bytes(Type.BYTE_ARRAY, 0);
        default -> throw WriteOptions.unsupportedType("Parquet", type);
      };
    }

    /** Hive reads a decimal only from bytes. */
    private LeafColumn decimal(DataType type) {
      int width = BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1;
      annotate(element, ConvertedType.DECIMAL, LogicalTypes.DECIMAL(type.scale(), type.precision()))
          .setPrecision(type.precision())
          .setScale(type.scale())
          .setType_length(width);
      return type.precision() <= FlatVector.MAX_LONG_DIGITS
          ? number(Type.FIXED_LEN_BYTE_ARRAY, NumberLayout.BIG_ENDIAN, width, null)
          : bytes(Type.FIXED_LEN_BYTE_ARRAY, width);
    }

    private LeafColumn timestamp() {
      boolean zoneless = options.zonelessColumns().contains(path.get(0));
      if (format.int96 && !zoneless) {
        WallClock reader = WallClock.legacy(options.zone(), options.zone());
        return number(
            Type.INT96,
            NumberLayout.INT96,
            INT96_BYTES,
            time -> StoredTimes.hybridMicros(reader, time));
      }
      element.setLogicalType(
          LogicalType.TIMESTAMP(new TimestampType(!zoneless, TimeUnit.MICROS(new MicroSeconds()))));
      element.setConverted_type(ConvertedType.TIMESTAMP_MICROS);
      WallClock reader = zoneless ? WallClock.UNCHANGED : WallClock.in(options.zone());
      return number(
          Type.INT64,
          NumberLayout.LITTLE_ENDIAN,
          Long.BYTES,
          time -> StoredTimes.micros(reader, time));
    }

    private LeafColumn number(
        Type physical, NumberLayout layout, int width, @Nullable LongUnaryOperator toStored) {
      return leaf(
          physical, width, () -> new NumberBuffer(layout, width, toStored, format.dictionaryBytes));
    }

    private LeafColumn bytes(Type physical, int width) {
      return leaf(physical, width, () -> new BytesBuffer(width, format.dictionaryBytes));
    }

    private LeafColumn leaf(Type physical, int width, Supplier<ValueBuffer> buffers) {
      return new LeafColumn(
          element.setType(physical), path, repetition, definition, width, buffers);
    }
  }
}
