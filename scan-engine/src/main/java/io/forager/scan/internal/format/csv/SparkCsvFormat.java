package io.forager.scan.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.Buffers;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.FileFormat;
import io.forager.scan.internal.format.Part;
import io.forager.scan.internal.format.ReadOptions;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.text.Bytes;
import io.forager.scan.internal.format.text.Cuts;
import io.forager.scan.internal.format.text.FieldSplitter;
import io.forager.scan.internal.format.text.RecordReader;
import io.forager.scan.internal.format.text.RecordSource;
import io.forager.scan.internal.format.text.RecordTest;
import io.forager.scan.internal.format.text.Scalars;
import io.forager.scan.internal.format.text.TextFile;
import io.forager.scan.internal.format.text.TextProperties;
import io.forager.scan.internal.format.text.TextSource;
import io.forager.scan.internal.format.text.TimePatterns;
import io.forager.scan.internal.format.text.ValueParser;
import io.forager.scan.internal.format.text.WritableLines;
import io.forager.scan.internal.storage.OpenFile;
import io.forager.scan.internal.vector.DoubleVector;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;

/** The files of a Spark table whose provider is csv, by Spark's options. */
public final class SparkCsvFormat implements FileFormat {
  /** Never part of UTF-8, so it stands for a quote or escape that is switched off. */
  private static final byte NO_CHARACTER = (byte) 0xff;

  @Override
  public DataFile describe(OpenFile file, ReadOptions options) throws IOException {
    TextProperties properties = new TextProperties(options.properties());
    CsvDialect dialect = dialect(properties);
    List<Field> columns = options.declaredColumns();
    int header = properties.flag("header", false) ? 1 : 0;
    if (header == 1 && !properties.flag("enforceSchema", true)) {
      checkHeader(file, records(properties, dialect, 0), dialect, columns);
    }
    boolean failFast = properties.sparkFailsFast();
    List<ValueParser> parsers =
        columns.stream()
            .map(
                column -> {
                  ValueParser parser = parser(column.type(), properties, options.zone());
                  return failFast ? parser.orFail(column, "") : parser;
                })
            .toList();
    return new TextFile(
        columns,
        records(properties, dialect, header),
        dialect,
        properties.bytes("nullValue"),
        parsers);
  }

  /** Columns go by position, so a header may call them otherwise, but not name one elsewhere. */
  private static void checkHeader(
      OpenFile file, RecordSource source, CsvDialect dialect, List<Field> columns)
      throws IOException {
    int[] starts = new int[CsvLayout.MAX_COLUMNS];
    int[] ends = new int[starts.length];
    try (RecordReader records = source.open(file, Part.WHOLE, new Buffers())) {
      if (records.next(1) == 0) {
        return;
      }
      int fields =
          dialect.splitFields(
              records.bytes, records.starts[0], records.ends[0], starts, ends, 0, ends.length);
      for (int i = 0; i < fields; i++) {
        String name =
            ends[i] == FieldSplitter.ABSENT
                ? ""
                : Bytes.string(records.bytes, starts[i], ends[i]).strip();
        int declared = Field.indexOf(columns, name);
        if (declared >= 0 && declared != i) {
          throw new ForagerException(
              ErrorCode.FILE_CORRUPT,
              "Its header has %s as column %d, but the schema as column %d. Change the schema, or set enforceSchema to true to go by position"
                  .formatted(name, i + 1, declared + 1));
        }
      }
    }
  }

  public static WritableFormat writable(WriteOptions options) {
    TextProperties properties = options.properties();
    CsvWriters writers = new CsvWriters(dialect(properties));
    byte comment = character(properties, "comment", "");
    return WritableLines.ofSpark(
        options,
        ".csv",
        properties.flag("header", false),
        columns -> writers.spark(columns, options, comment));
  }

  private static CsvDialect dialect(TextProperties properties) {
    String separator = Objects.requireNonNullElse(properties.find("sep", "delimiter"), "");
    separator = separator.replace("\\t", "\t").replace("\\u0001", "\001").replace("\\\\", "\\");
    return new CsvDialect(
        (separator.isEmpty() ? "," : separator).getBytes(UTF_8),
        character(properties, "quote", "\""),
        character(properties, "escape", "\\"),
        properties.flag("ignoreLeadingWhiteSpace", false),
        properties.flag("ignoreTrailingWhiteSpace", false),
        properties.bytes("nullValue") != null);
  }

  private static byte character(TextProperties properties, String key, String fallback) {
    String value = properties.get(key, fallback);
    return value.isEmpty() || value.equals("\0") ? NO_CHARACTER : CsvDialect.ascii(key, value);
  }

  private static RecordSource records(TextProperties properties, CsvDialect dialect, int header) {
    byte comment = character(properties, "comment", "");
    RecordTest ignored =
        (bytes, start, end) -> RecordTest.BLANK.test(bytes, start, end) || bytes[start] == comment;
    if (!properties.flag("multiLine", false)) {
      return properties.sparkLines(ignored, header);
    }
    return new TextSource(
        properties.charset(), () -> new QuotedLines(dialect, ignored), header, 0, Cuts.NOWHERE);
  }

  private static ValueParser parser(DataType type, TextProperties properties, ZoneId zone) {
    if (type.isTemporal()) {
      return TimePatterns.spark(type, properties, zone);
    }
    ValueParser parser = Scalars.of(type, zone);
    if (!type.isFloating()) {
      return parser;
    }
    return parser
        .or(constant(properties.get("nanValue", "NaN"), Double.NaN))
        .or(constant(properties.get("positiveInf", "Inf"), Double.POSITIVE_INFINITY))
        .or(constant(properties.get("negativeInf", "-Inf"), Double.NEGATIVE_INFINITY));
  }

  private static ValueParser constant(String spelling, double value) {
    byte[] text = spelling.getBytes(UTF_8);
    return (bytes, start, end, vector, row) -> {
      ((DoubleVector) vector).values[row] = value;
      return Bytes.equals(bytes, start, end, text);
    };
  }
}
