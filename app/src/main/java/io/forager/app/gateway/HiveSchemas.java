package io.forager.app.gateway;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.shaded.hiveserver.TCLIServiceConstants;
import io.forager.shaded.hiveserver.TColumnDesc;
import io.forager.shaded.hiveserver.TPrimitiveTypeEntry;
import io.forager.shaded.hiveserver.TTableSchema;
import io.forager.shaded.hiveserver.TTypeDesc;
import io.forager.shaded.hiveserver.TTypeEntry;
import io.forager.shaded.hiveserver.TTypeId;
import io.forager.shaded.hiveserver.TTypeQualifierValue;
import io.forager.shaded.hiveserver.TTypeQualifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A result's columns as the protocol describes them. */
final class HiveSchemas {
  private HiveSchemas() {}

  static TTableSchema of(List<Field> columns) {
    List<TColumnDesc> descriptions = new ArrayList<>();
    for (Field column : columns) {
      // Hive gives nested types as primitive entries too, and its clients read nothing else.
      TTypeDesc type = new TTypeDesc(List.of(TTypeEntry.primitiveEntry(entry(column.type()))));
      descriptions.add(new TColumnDesc(column.name(), type, descriptions.size() + 1));
    }
    return new TTableSchema(descriptions);
  }

  private static TPrimitiveTypeEntry entry(DataType type) {
    TPrimitiveTypeEntry entry = new TPrimitiveTypeEntry(id(type));
    TTypeQualifierValue precision = TTypeQualifierValue.i32Value(type.precision());
    if (type.isDecimal()) {
      entry.setTypeQualifiers(
          new TTypeQualifiers(
              Map.of(
                  TCLIServiceConstants.PRECISION,
                  precision,
                  TCLIServiceConstants.SCALE,
                  TTypeQualifierValue.i32Value(type.scale()))));
    } else if (type.isText() && type.precision() > 0) {
      entry.setTypeQualifiers(
          new TTypeQualifiers(Map.of(TCLIServiceConstants.CHARACTER_MAXIMUM_LENGTH, precision)));
    }
    return entry;
  }

  private static TTypeId id(DataType type) {
    return switch (type.kind()) {
      case VOID -> TTypeId.NULL_TYPE;
      case BOOLEAN,
          TINYINT,
          SMALLINT,
          INT,
          BIGINT,
          DECIMAL,
          FLOAT,
          DOUBLE,
          CHAR,
          VARCHAR,
          BINARY,
          DATE,
          TIMESTAMP,
          ARRAY,
          MAP,
          STRUCT ->
          TTypeId.valueOf(type.kind() + "_TYPE");
      default -> TTypeId.STRING_TYPE;
    };
  }
}
