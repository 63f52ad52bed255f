package io.forager.jdbc.internal;

import io.forager.catalog.DataType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How JDBC describes Forager's types, and which objects stand for their values. */
final class JdbcTypes {
  private JdbcTypes() {}

  static int code(DataType type) {
    return switch (type.kind()) {
      case VOID -> Types.NULL;
      case INT -> Types.INTEGER;
      case FLOAT -> Types.REAL;
      case STRING -> Types.VARCHAR;
      case BINARY -> Types.VARBINARY;
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> Types.OTHER;
      case MAP, STRUCT -> Types.JAVA_OBJECT;
      default -> JDBCType.valueOf(type.kind().name()).getVendorTypeNumber();
    };
  }

  /** Without a length or precision, which JDBC reports apart. */
  static String name(DataType type) {
    return type.isNested() || type.isInterval() ? type.toString() : type.kind().name();
  }

  static Class<?> javaClass(DataType type) {
    return switch (type.kind()) {
      case VOID -> Object.class;
      case DATE -> Date.class;
      case TIMESTAMP -> Timestamp.class;
      case YEAR_MONTH_INTERVAL -> Period.class;
      case DAY_TIME_INTERVAL -> Duration.class;
      case ARRAY -> Array.class;
      case MAP, STRUCT -> Map.class;
      default -> parameterClass(code(type));
    };
  }

  /** The engine's value as an instance of {@link #javaClass}. */
  static @Nullable Object toJdbc(DataType type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case DATE -> Date.valueOf((LocalDate) value);
      case TIMESTAMP -> Timestamp.valueOf((LocalDateTime) value);
      case ARRAY -> new ListArray(type.child(0), (List<?>) value);
      default -> value;
    };
  }

  /** The class of the engine's values for one of {@link Types}. */
  static Class<?> parameterClass(int code) {
    return switch (code) {
      case Types.BOOLEAN, Types.BIT -> Boolean.class;
      case Types.TINYINT -> Byte.class;
      case Types.SMALLINT -> Short.class;
      case Types.INTEGER -> Integer.class;
      case Types.BIGINT -> Long.class;
      case Types.REAL -> Float.class;
      case Types.FLOAT, Types.DOUBLE -> Double.class;
      case Types.DECIMAL, Types.NUMERIC -> BigDecimal.class;
      case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NVARCHAR -> String.class;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> byte[].class;
      case Types.DATE -> LocalDate.class;
      case Types.TIMESTAMP -> LocalDateTime.class;
      default -> Object.class;
    };
  }

  /** The most digits, characters or bytes. */
  static int precision(DataType type) {
    return switch (type.kind()) {
      case VOID -> 0;
      case BOOLEAN -> 1;
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT, DATE -> 10;
      case BIGINT -> 19;
      case FLOAT -> 9;
      case DOUBLE -> 17;
      case TIMESTAMP -> "2027-01-04 12:00:00.123456".length();
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          "INTERVAL '-153722867280:54.775808' MINUTE TO SECOND".length();
      case DECIMAL, CHAR, VARCHAR -> type.precision();
      case STRING, BINARY, ARRAY, MAP, STRUCT -> Integer.MAX_VALUE;
    };
  }

  static int scale(DataType type) {
    return type.kind() == DataType.Kind.TIMESTAMP ? 6 : type.isDecimal() ? type.scale() : 0;
  }

  /** The most characters that a value takes, with its sign, point and exponent. */
  static int displaySize(DataType type) {
    return switch (type.kind()) {
      case VOID, BOOLEAN -> "false".length();
      case TINYINT, SMALLINT, INT, BIGINT -> precision(type) + "-".length();
      case DECIMAL -> precision(type) + "-0.".length();
      case FLOAT, DOUBLE -> precision(type) + "-.E-308".length();
      default -> precision(type);
    };
  }
}
