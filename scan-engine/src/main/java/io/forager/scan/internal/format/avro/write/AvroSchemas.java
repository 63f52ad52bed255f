package io.forager.scan.internal.format.avro.write;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.format.WriteOptions;
import java.util.List;
import java.util.Locale;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The schema that Hive, or Spark's own source, derives from a table's columns. */
final class AvroSchemas {
  private final boolean sparkSource;
  private int records;

  AvroSchemas(boolean sparkSource) {
    this.sparkSource = sparkSource;
  }

  Schema record(List<Field> fields) {
    String name = "record_" + records++;
    return Schema.createRecord(
        name,
        null,
        null,
        false,
        fields.stream()
            .map(
                field ->
                    new Schema.Field(
                        field.name(),
                        nullable(field.type()),
                        null,
                        Schema.Field.NULL_DEFAULT_VALUE))
            .toList());
  }

  private Schema nullable(DataType type) {
    return Schema.createUnion(Schema.create(Schema.Type.NULL), of(type));
  }

  private Schema of(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case TINYINT, SMALLINT, INT -> Schema.create(Schema.Type.INT);
      case BIGINT -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case DECIMAL ->
          LogicalTypes.decimal(type.precision(), type.scale())
              .addToSchema(Schema.create(Schema.Type.BYTES));
      case CHAR, VARCHAR, STRING -> text(type);
      case BINARY -> Schema.create(Schema.Type.BYTES);
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIMESTAMP ->
          (sparkSource ? LogicalTypes.timestampMicros() : LogicalTypes.timestampMillis())
              .addToSchema(Schema.create(Schema.Type.LONG));
      case ARRAY -> Schema.createArray(nullable(type.child(0)));
      case MAP -> {
        if (!type.child(0).isText()) {
          throw WriteOptions.unsupportedType("Avro, whose maps have strings as keys,", type);
        }
        yield Schema.createMap(nullable(type.child(1)));
      }
      case STRUCT -> record(type.fields());
      default -> throw WriteOptions.unsupportedType("Avro", type);
    };
  }

  private static Schema text(DataType type) {
    Schema schema = Schema.create(Schema.Type.STRING);
    if (type.kind() != DataType.Kind.STRING) {
      schema.addProp("logicalType", type.kind().name().toLowerCase(Locale.ROOT));
      schema.addProp("maxLength", type.precision());
    }
    return schema;
  }
}
