package io.forager.scan.internal.write;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.text.Bytes;
import io.forager.scan.internal.function.Casts;
import io.forager.scan.internal.function.NestedCast;
import io.forager.scan.internal.function.ScalarFunction;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Utf8;
import io.forager.scan.internal.vector.Vector;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/**
 * Converts values to a column's type. A number or time that does not fit is an error, and so is
 * text that is too long by more than spaces. A CHAR is padded.
 *
 * @param byName whether struct fields match by name, with NULL for a missing one, or by position
 */
public record StoreAssignment(Field column, boolean byName) implements ScalarFunction {
  public static Expr of(Expr value, Field column) {
    requireAssignable(value.type(), column);
    return Casts.isSameVector(value.type(), column.type()) && !hasLength(column.type())
        ? new Expr.Cast(value, column.type(), false)
        : new Expr.Call(new StoreAssignment(column, false), List.of(value), column.type());
  }

  public static Expr byName(Expr value, Field column) {
    require(matchesByName(value.type(), column.type()), value.type(), column);
    return new Expr.Call(new StoreAssignment(column, true), List.of(value), column.type());
  }

  public static void requireAssignable(DataType type, Field column) {
    require(TypeRules.coerces(type, column.type()), type, column);
  }

  private static boolean matchesByName(DataType from, DataType to) {
    if (!from.isNested() || from.kind() != to.kind()) {
      return TypeRules.coerces(from, to);
    }
    return from.fields().stream()
        .allMatch(
            field -> {
              int target = Field.indexOf(to.fields(), field.name());
              return target >= 0 && matchesByName(field.type(), to.child(target));
            });
  }

  private static void require(boolean assignable, DataType type, Field column) {
    if (!assignable) {
      throw new ForagerException(
          ErrorCode.TYPE_MISMATCH,
          "Column %s is of type %s, and cannot take a value of type %s"
              .formatted(column.name(), column.type(), type));
    }
  }

  @Override
  public String name() {
    return "assign";
  }

  @Override
  public Kernel newKernel(List<DataType> argumentTypes, DataType resultType, ZoneId zone) {
    Kernel conversion = convert(argumentTypes.get(0), resultType, zone);
    return (arguments, count) -> {
      try {
        return conversion.apply(arguments, count);
      } catch (ForagerException e) {
        throw WriteOptions.inColumn(column, e);
      }
    };
  }

  private Kernel convert(DataType from, DataType to, ZoneId zone) {
    if (from.isNested() && (byName || hasLength(to))) {
      return new NestedCast(from, to, (source, target) -> convert(source, target, zone), byName);
    }
    Kernel cast = Casts.kernel(from, to, false, zone);
    if (to.isNested() || !hasLength(to)) {
      return cast;
    }
    BytesVector fitted = new BytesVector(0);
    return (arguments, count) -> fit(cast.apply(arguments, count), count, to, fitted);
  }

  private static Vector fit(Vector text, int count, DataType type, BytesVector fitted) {
    BytesVector source = (BytesVector) text.base();
    fitted.reset();
    fitted.ensureCapacity(count);
    for (int row = 0; row < count; row++) {
      int at = text.indexOf(row);
      if (source.isNull(at)) {
        fitted.setNull(row);
        continue;
      }
      int start = source.lengths[at] == 0 ? 0 : source.starts[at];
      int length = source.lengths[at];
      int excess = Utf8.length(source.data, start, start + length) - type.precision();
      for (; excess > 0 && source.data[start + length - 1] == ' '; excess--) {
        length--;
      }
      if (excess > 0) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT,
            "the value "
                + Bytes.excerpt(source.data, start, start + length)
                + " is too long for "
                + type);
      }
      int padding = type.kind() == DataType.Kind.CHAR ? -excess : 0;
      int target = fitted.allocate(row, length + padding);
      System.arraycopy(source.data, start, fitted.data, target, length);
      Arrays.fill(fitted.data, target + length, target + length + padding, (byte) ' ');
    }
    return fitted;
  }

  private static boolean hasLength(DataType type) {
    return (type.isText() && type.precision() > 0)
        || type.fields().stream().anyMatch(field -> hasLength(field.type()));
  }
}
