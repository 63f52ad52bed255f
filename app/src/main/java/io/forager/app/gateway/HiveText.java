package io.forager.app.gateway;

import io.forager.catalog.DataType;
import io.forager.scan.internal.output.JsonText;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.Values;

/**
 * Values as HiveServer2 spells them. A nested value is nearly JSON: a map's keys are quoted only if
 * their type is, and decimals, binary values and NaN are not quoted.
 */
final class HiveText {
  private static final JsonText NESTED = new JsonText(name -> name, HiveText::member, false);

  private HiveText() {}

  /** A writer of whole values that are not NULL. */
  static ValueWriter writer(DataType type) {
    if (type.isNested()) {
      return NESTED.writer(type);
    }
    return PlainText.writer(type.kind() == DataType.Kind.BINARY ? DataType.STRING : type);
  }

  private static ValueWriter member(DataType type) {
    return switch (type.kind()) {
      case BINARY, FLOAT, DOUBLE -> writer(type);
      case DECIMAL ->
          (vector, row, out) ->
              out.append(
                  Values.decimal(vector, row, type.scale()).stripTrailingZeros().toPlainString());
      default -> JsonText.scalar(type);
    };
  }
}
