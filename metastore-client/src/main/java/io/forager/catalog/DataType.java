package io.forager.catalog;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.internal.TypeParser;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * The type of a column or value. {@link #toString} is Hive's spelling.
 *
 * @param precision the digits of a DECIMAL, the length of a CHAR or VARCHAR, or where {@link
 *     #INTERVAL_FIELDS} has an interval's first field; otherwise 0
 * @param scale the fraction digits of a DECIMAL, or where an interval's last field is; otherwise 0
 * @param fields a STRUCT's fields, an ARRAY's element, or a MAP's key and value; otherwise empty
 */
public record DataType(Kind kind, int precision, int scale, List<Field> fields)
    implements Serializable {
  public static final int MAX_DECIMAL_PRECISION = 38;

  /** The type of a bare NULL. */
  public static final DataType VOID = simple(Kind.VOID);

  public static final DataType BOOLEAN = simple(Kind.BOOLEAN);
  public static final DataType TINYINT = simple(Kind.TINYINT);
  public static final DataType SMALLINT = simple(Kind.SMALLINT);
  public static final DataType INT = simple(Kind.INT);
  public static final DataType BIGINT = simple(Kind.BIGINT);
  public static final DataType FLOAT = simple(Kind.FLOAT);
  public static final DataType DOUBLE = simple(Kind.DOUBLE);
  public static final DataType STRING = simple(Kind.STRING);
  public static final DataType BINARY = simple(Kind.BINARY);
  public static final DataType DATE = simple(Kind.DATE);

  /** A wall-clock time, to the microsecond. */
  public static final DataType TIMESTAMP = simple(Kind.TIMESTAMP);

  /** An interval has a run of the first two of these, or of the last four. No table holds one. */
  public static final List<String> INTERVAL_FIELDS =
      List.of("year", "month", "day", "hour", "minute", "second");

  public static final DataType YEAR_TO_MONTH = interval("year", "month");
  public static final DataType DAY_TO_SECOND = interval("day", "second");

  /** A type without its parameters. Numbers stand in the order in which they widen. */
  public enum Kind {
    VOID,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    DECIMAL,
    FLOAT,
    DOUBLE,
    CHAR,
    VARCHAR,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP,
    YEAR_MONTH_INTERVAL,
    DAY_TIME_INTERVAL,
    ARRAY,
    MAP,
    STRUCT
  }

  public DataType {
    fields = List.copyOf(fields);
    if (kind == Kind.DECIMAL
        && (precision < 1 || precision > MAX_DECIMAL_PRECISION || scale < 0 || scale > precision)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "decimal(%d,%d) is not a type: precision is 1 to 38, and scale is 0 to the precision"
              .formatted(precision, scale));
    }
  }

  /** Reads Hive's spelling, such as {@code map<string,decimal(9,2)>}. */
  public static DataType parse(String text) {
    return TypeParser.parse(text);
  }

  public static DataType decimal(int precision, int scale) {
    return new DataType(Kind.DECIMAL, precision, scale, List.of());
  }

  public static DataType character(int length) {
    return text(Kind.CHAR, length, 255);
  }

  public static DataType varchar(int length) {
    return text(Kind.VARCHAR, length, 65_535);
  }

  /** An interval from one of {@link #INTERVAL_FIELDS} to the same or a later one. */
  public static DataType interval(String firstField, String lastField) {
    int first = INTERVAL_FIELDS.indexOf(firstField);
    int last = INTERVAL_FIELDS.indexOf(lastField);
    int day = INTERVAL_FIELDS.indexOf("day");
    if (first < 0 || last < first || (first < day && last >= day)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "No interval runs from %s to %s: one has years and months, or else days to seconds"
              .formatted(firstField, lastField));
    }
    Kind kind = first < day ? Kind.YEAR_MONTH_INTERVAL : Kind.DAY_TIME_INTERVAL;
    return new DataType(kind, first, last, List.of());
  }

  public static DataType array(DataType element) {
    return new DataType(Kind.ARRAY, 0, 0, List.of(new Field("element", element)));
  }

  public static DataType map(DataType key, DataType value) {
    return new DataType(Kind.MAP, 0, 0, List.of(new Field("key", key), new Field("value", value)));
  }

  public static DataType struct(List<Field> fields) {
    return new DataType(Kind.STRUCT, 0, 0, fields);
  }

  /** The type of {@code fields().get(index)}. */
  public DataType child(int index) {
    return fields.get(index).type();
  }

  /** The type of an ARRAY's elements, or of a MAP's entries as (key, value) structs. */
  public DataType elementType() {
    return kind == Kind.MAP ? struct(fields) : child(0);
  }

  public boolean isIntegral() {
    return isBetween(Kind.TINYINT, Kind.BIGINT);
  }

  public boolean isDecimal() {
    return kind == Kind.DECIMAL;
  }

  public boolean isFloating() {
    return isBetween(Kind.FLOAT, Kind.DOUBLE);
  }

  public boolean isNumeric() {
    return isBetween(Kind.TINYINT, Kind.DOUBLE);
  }

  /** CHAR, VARCHAR or STRING. */
  public boolean isText() {
    return isBetween(Kind.CHAR, Kind.STRING);
  }

  /** DATE or TIMESTAMP. */
  public boolean isTemporal() {
    return isBetween(Kind.DATE, Kind.TIMESTAMP);
  }

  public boolean isInterval() {
    return isBetween(Kind.YEAR_MONTH_INTERVAL, Kind.DAY_TIME_INTERVAL);
  }

  public boolean isNested() {
    return isBetween(Kind.ARRAY, Kind.STRUCT);
  }

  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return switch (kind) {
      case DECIMAL -> name + "(" + precision + "," + scale + ")";
      case CHAR, VARCHAR -> name + "(" + precision + ")";
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          "interval "
              + INTERVAL_FIELDS.get(precision)
              + (scale > precision ? " to " + INTERVAL_FIELDS.get(scale) : "");
      case ARRAY -> name + "<" + child(0) + ">";
      case MAP -> name + "<" + child(0) + "," + child(1) + ">";
      case STRUCT -> fields.stream().map(DataType::spell).collect(joining(",", "struct<", ">"));
      default -> name;
    };
  }

  private static String spell(Field field) {
    String name = field.name();
    boolean plain = name.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
    return (plain ? name : "`" + name.replace("`", "``") + "`") + ":" + field.type();
  }

  private boolean isBetween(Kind first, Kind last) {
    return kind.compareTo(first) >= 0 && kind.compareTo(last) <= 0;
  }

  private static DataType simple(Kind kind) {
    return new DataType(kind, 0, 0, List.of());
  }

  private static DataType text(Kind kind, int length, int longest) {
    if (length < 1 || length > longest) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "The length of a " + kind + " is 1 to " + longest + ", not " + length);
    }
    return new DataType(kind, length, 0, List.of());
  }
}
