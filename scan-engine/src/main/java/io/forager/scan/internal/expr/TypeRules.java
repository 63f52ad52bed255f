package io.forager.scan.internal.expr;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which types convert to which: Spark's rules with ANSI mode on. */
public final class TypeRules {
  private static final int LEAST_ADJUSTED_SCALE = 6;

  private TypeRules() {}

  /** The type that values of both types convert to, or null if there is none. */
  public static @Nullable DataType common(DataType left, DataType right) {
    if (left.equals(right) || right.kind() == Kind.VOID) {
      return left;
    }
    if (left.kind() == Kind.VOID) {
      return right;
    }
    if (left.isNested() || right.isNested()) {
      return commonNested(left, right);
    }
    if (left.isInterval() || right.isInterval()) {
      int first = Math.min(left.precision(), right.precision());
      int last = Math.max(left.scale(), right.scale());
      return left.kind() == right.kind() ? new DataType(left.kind(), first, last, List.of()) : null;
    }
    if (left.isText() || right.isText()) {
      DataType other = left.isText() ? right : left;
      if (other.isNumeric()) {
        return other.isIntegral() ? DataType.BIGINT : DataType.DOUBLE;
      }
      return other.isText() ? DataType.STRING : other;
    }
    if (left.isNumeric() && right.isNumeric()) {
      return commonNumber(left, right);
    }
    return left.isTemporal() && right.isTemporal() ? DataType.TIMESTAMP : null;
  }

  /** Whether a function's argument is converted without a CAST. */
  public static boolean coerces(DataType from, DataType to) {
    if (from.equals(to) || from.kind() == Kind.VOID) {
      return true;
    }
    if (from.isNested() || to.isNested()) {
      return allChildren(from, to, TypeRules::coerces);
    }
    return from.isText()
        || to.isText()
        || (from.isNumeric() && to.isNumeric())
        || (from.isTemporal() && to.isTemporal())
        || (from.isInterval() && from.kind() == to.kind());
  }

  /** Whether a CAST is allowed. */
  public static boolean casts(DataType from, DataType to) {
    if (coerces(from, to) || to.isText()) {
      return true;
    }
    if (from.isNested() || to.isNested()) {
      return allChildren(from, to, TypeRules::casts);
    }
    DataType other = from.isNumeric() ? to : from;
    if (other.isInterval()) {
      DataType number = from.isNumeric() ? from : to;
      return number.isIntegral() || number.isDecimal();
    }
    return (from.isNumeric() || to.isNumeric())
        && (other.kind() == Kind.BOOLEAN || other.kind() == Kind.TIMESTAMP);
  }

  /** Whether every value of {@code from} is, unchanged, a value of {@code to}. */
  public static boolean widens(DataType from, DataType to) {
    if (from.equals(to) || (from.isText() && to.kind() == Kind.STRING)) {
      return true;
    }
    if (to.isDecimal() && (from.isIntegral() || from.isDecimal())) {
      DataType exact = asDecimal(from);
      return exact.scale() <= to.scale() && integerDigits(exact) <= integerDigits(to);
    }
    return switch (from.kind()) {
      case TINYINT, SMALLINT ->
          to.isFloating() || (to.isIntegral() && to.kind().compareTo(from.kind()) > 0);
      case INT -> to.kind() == Kind.BIGINT || to.kind() == Kind.DOUBLE;
      case FLOAT -> to.kind() == Kind.DOUBLE;
      default -> false;
    };
  }

  /** The decimal that holds every value of an integer or decimal type. */
  public static DataType asDecimal(DataType type) {
    return switch (type.kind()) {
      case VOID, TINYINT -> DataType.decimal(3, 0);
      case SMALLINT -> DataType.decimal(5, 0);
      case INT -> DataType.decimal(10, 0);
      case BIGINT -> DataType.decimal(20, 0);
      default -> type;
    };
  }

  /** The result of decimal arithmetic: past 38 digits, the fraction gives way down to six. */
  public static DataType adjustedDecimal(int precision, int scale) {
    int most = DataType.MAX_DECIMAL_PRECISION;
    return precision <= most
        ? DataType.decimal(precision, scale)
        : DataType.decimal(
            most, Math.max(most - (precision - scale), Math.min(scale, LEAST_ADJUSTED_SCALE)));
  }

  /** A decimal whose precision and scale are cut to 38. */
  public static DataType boundedDecimal(int precision, int scale) {
    int most = DataType.MAX_DECIMAL_PRECISION;
    return DataType.decimal(Math.min(precision, most), Math.min(scale, most));
  }

  public static int integerDigits(DataType decimal) {
    return decimal.precision() - decimal.scale();
  }

  /** The greatest value of an integer type. The least is one below its negation. */
  public static long greatest(DataType integer) {
    return switch (integer.kind()) {
      case TINYINT -> Byte.MAX_VALUE;
      case SMALLINT -> Short.MAX_VALUE;
      case INT, YEAR_MONTH_INTERVAL -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  private static DataType commonNumber(DataType left, DataType right) {
    if (left.isFloating() || right.isFloating()) {
      return DataType.DOUBLE;
    }
    if (left.isIntegral() && right.isIntegral()) {
      return left.kind().compareTo(right.kind()) > 0 ? left : right;
    }
    int whole = Math.max(integerDigits(asDecimal(left)), integerDigits(asDecimal(right)));
    int scale =
        Math.min(Math.max(left.scale(), right.scale()), DataType.MAX_DECIMAL_PRECISION - whole);
    return DataType.decimal(whole + scale, scale);
  }

  private static @Nullable DataType commonNested(DataType left, DataType right) {
    if (left.kind() != right.kind() || left.fields().size() != right.fields().size()) {
      return null;
    }
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < left.fields().size(); i++) {
      DataType child = common(left.child(i), right.child(i));
      if (child == null) {
        return null;
      }
      fields.add(new Field(left.fields().get(i).name(), child));
    }
    return new DataType(left.kind(), 0, 0, fields);
  }

  private static boolean allChildren(
      DataType from, DataType to, BiPredicate<DataType, DataType> rule) {
    return from.kind() == to.kind()
        && from.fields().size() == to.fields().size()
        && IntStream.range(0, from.fields().size())
            .allMatch(i -> rule.test(from.child(i), to.child(i)));
  }
}
