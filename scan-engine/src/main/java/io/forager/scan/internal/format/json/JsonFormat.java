package io.forager.scan.internal.format.json;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.FileFormat;
import io.forager.scan.internal.format.ReadOptions;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.text.Bytes;
import io.forager.scan.internal.format.text.Cuts;
import io.forager.scan.internal.format.text.FieldSplitter;
import io.forager.scan.internal.format.text.RecordSource;
import io.forager.scan.internal.format.text.RecordTest;
import io.forager.scan.internal.format.text.Scalars;
import io.forager.scan.internal.format.text.TextFile;
import io.forager.scan.internal.format.text.TextProperties;
import io.forager.scan.internal.format.text.TextSource;
import io.forager.scan.internal.format.text.TimePatterns;
import io.forager.scan.internal.format.text.ValueParser;
import io.forager.scan.internal.format.text.WritableLines;
import io.forager.scan.internal.output.JsonText;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Tables whose rows are JSON objects. */
public enum JsonFormat implements FileFormat {
  /** The JsonSerDe of Hive and of HCatalog. */
  HIVE,
  /** OpenX's JsonSerDe, with its key mappings and numeric timestamps. */
  OPENX,
  /** Spark's json source. */
  SPARK;

  /** OpenX takes a number of this many digits for milliseconds, and a shorter one for seconds. */
  private static final int DIGITS_OF_MILLISECONDS = 13;

  @Override
  public DataFile describe(OpenFile file, ReadOptions options) throws IOException {
    TextProperties properties = new TextProperties(options.properties());
    boolean strict =
        this == SPARK
            ? properties.sparkFailsFast()
            : !properties.flag("ignore.malformed.json", false);
    JsonValues values =
        new JsonValues(
            type -> scalar(type, properties, options.zone()),
            name -> key(name, properties),
            strict);
    List<Field> columns = options.declaredColumns();
    JsonKeys keys = values.keys(columns);
    return new TextFile(
        columns,
        records(file, properties),
        strict ? keys : malformedAsNull(keys),
        Json.NULL,
        columns.stream().map(values::parser).toList());
  }

  public WritableFormat writable(WriteOptions options) {
    JsonText json =
        new JsonText(name -> key(name, options.properties()), type -> scalarWriter(type, options));
    Function<List<Field>, WritableLines.RowWriter> rows = columns -> json.object(columns)::write;
    return this == SPARK
        ? WritableLines.ofSpark(options, ".json", false, rows)
        : WritableLines.ofHive(options, ".json", rows);
  }

  private String key(String name, TextProperties properties) {
    return this == OPENX ? properties.get("mapping." + name, name) : name;
  }

  private ValueWriter scalarWriter(DataType type, WriteOptions options) {
    if (type.isDecimal()) {
      return PlainText.writer(type);
    }
    if (type.isTemporal() && this == SPARK) {
      return JsonText.quoted(TimePatterns.sparkWriter(type, options));
    }
    boolean raw =
        type.kind() == DataType.Kind.BINARY
            && options.properties().get("json.binary.format", "").equalsIgnoreCase("rawstring");
    return JsonText.scalar(raw ? DataType.STRING : type);
  }

  private RecordSource records(OpenFile file, TextProperties properties) throws IOException {
    if (this != SPARK) {
      boolean blankIsRow = properties.flag("text.null.empty.line", false);
      return properties.hiveRecords(file, blankIsRow ? RecordTest.NEVER : RecordTest.BLANK);
    }
    return properties.flag("multiLine", false)
        ? new TextSource(properties.charset(), JsonObjects::new, 0, 0, Cuts.NOWHERE)
        : properties.sparkLines(RecordTest.BLANK, 0);
  }

  private ValueParser scalar(DataType type, TextProperties properties, ZoneId zone) {
    return switch (type.kind()) {
      case BINARY ->
          properties.get("json.binary.format", "").equalsIgnoreCase("rawstring")
              ? Scalars.COPY
              : Scalars.BASE64.or(Scalars.COPY);
      case DATE ->
          this == SPARK ? TimePatterns.spark(type, properties, zone) : Scalars.of(type, zone);
      case TIMESTAMP -> timestamp(properties, zone);
      case TINYINT, SMALLINT, INT, BIGINT ->
          this == SPARK ? Scalars.of(type, zone) : Scalars.droppingFraction(Scalars.of(type, zone));
      default -> Scalars.of(type, zone);
    };
  }

  private ValueParser timestamp(TextProperties properties, ZoneId zone) {
    ValueParser seconds = TimePatterns.epoch(6, zone);
    if (this == SPARK) {
      return TimePatterns.spark(DataType.TIMESTAMP, properties, zone).or(seconds);
    }
    ValueParser text = TimePatterns.hiveTimestamps(properties.timestampFormats(), zone);
    if (this == HIVE) {
      return text;
    }
    ValueParser millis = TimePatterns.epoch(3, zone);
    return text.or(
        (bytes, start, end, vector, row) -> {
          boolean whole = Bytes.find(bytes, start, end, (byte) '.', (byte) '.') == end;
          ValueParser unit = whole && end - start >= DIGITS_OF_MILLISECONDS ? millis : seconds;
          return unit.parse(bytes, start, end, vector, row);
        });
  }

  private static FieldSplitter malformedAsNull(JsonKeys keys) {
    return (bytes, start, end, starts, ends, at, count) -> {
      try {
        keys.split(bytes, start, end, starts, ends, at, count);
      } catch (ForagerException e) {
        Arrays.fill(ends, at, at + count, FieldSplitter.ABSENT);
      }
    };
  }
}
