package io.forager.scan.internal.format.csv;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.FileFormat;
import io.forager.scan.internal.format.ReadOptions;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.text.RecordTest;
import io.forager.scan.internal.format.text.Scalars;
import io.forager.scan.internal.format.text.TextFile;
import io.forager.scan.internal.format.text.TextProperties;
import io.forager.scan.internal.format.text.ValueParser;
import io.forager.scan.internal.format.text.WritableLines;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;

/** Hive's OpenCSVSerde. It gives strings, which are parsed where a column has another type. */
public final class OpenCsvFormat implements FileFormat {
  @Override
  public DataFile describe(OpenFile file, ReadOptions options) throws IOException {
    TextProperties properties = new TextProperties(options.properties());
    OpenCsvSplitter splitter = splitter(properties);
    List<Field> columns = options.declaredColumns();
    List<ValueParser> parsers =
        columns.stream().map(column -> parser(column.type(), options.zone())).toList();
    return new TextFile(
        columns, properties.hiveRecords(file, RecordTest.NEVER), splitter, null, parsers);
  }

  public static WritableFormat writable(WriteOptions options) {
    OpenCsvSplitter read = splitter(options.properties());
    CsvDialect dialect =
        new CsvDialect(read.separator(), read.quote(), read.escape(), false, false, true);
    return WritableLines.ofHive(options, ".csv", new CsvWriters(dialect)::openCsv);
  }

  private static OpenCsvSplitter splitter(TextProperties properties) {
    String separator = character(properties, "separatorChar", ",");
    byte quote = CsvDialect.ascii("quoteChar", character(properties, "quoteChar", "\""));
    byte escape = CsvDialect.ascii("escapeChar", character(properties, "escapeChar", "\\"));
    // A double quote is the SerDe's default for writing, and then reading uses the backslash.
    return new OpenCsvSplitter(
        separator.getBytes(StandardCharsets.UTF_8), quote, escape == '"' ? (byte) '\\' : escape);
  }

  private static ValueParser parser(DataType type, ZoneId zone) {
    return type.isIntegral() ? Scalars.of(type, zone).trimming() : Scalars.of(type, zone);
  }

  private static String character(TextProperties properties, String key, String fallback) {
    String value = properties.get(key, fallback);
    return value.isEmpty() ? fallback : value.substring(0, 1);
  }
}
