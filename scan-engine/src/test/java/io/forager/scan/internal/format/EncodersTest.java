package io.forager.scan.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.DataType;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.avro.AvroFormat;
import io.forager.scan.internal.format.avro.write.WritableAvro;
import io.forager.scan.internal.format.csv.OpenCsvFormat;
import io.forager.scan.internal.format.csv.SparkCsvFormat;
import io.forager.scan.internal.format.json.JsonFormat;
import io.forager.scan.internal.format.orc.OrcFormat;
import io.forager.scan.internal.format.orc.write.WritableOrc;
import io.forager.scan.internal.format.parquet.ParquetFormat;
import io.forager.scan.internal.format.parquet.write.WritableParquet;
import io.forager.scan.internal.format.text.DelimitedFormat;
import io.forager.scan.internal.format.text.TextProperties;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is encoded reads back equal or is refused. The readers are held to other writers' files. */
class EncodersTest {
  @SuppressWarnings("ImmutableEnumChecker") // Formats hold no state.
  private enum Kind {
    PARQUET(WritableParquet::new, new ParquetFormat()),
    ORC(WritableOrc::new, new OrcFormat()),
    AVRO(WritableAvro::new, new AvroFormat()),
    JSON(JsonFormat.HIVE::writable, JsonFormat.HIVE),
    TEXT(DelimitedFormat.LAZY_SIMPLE::writable, DelimitedFormat.LAZY_SIMPLE),
    MULTI(DelimitedFormat.MULTI_DELIMIT::writable, DelimitedFormat.MULTI_DELIMIT),
    OPEN_CSV(OpenCsvFormat::writable, new OpenCsvFormat()),
    SPARK_CSV(SparkCsvFormat::writable, new SparkCsvFormat());

    final Function<WriteOptions, WritableFormat> writer;
    final FileFormat reader;

    Kind(Function<WriteOptions, WritableFormat> writer, FileFormat reader) {
      this.writer = writer;
      this.reader = reader;
    }

    List<Object> roundTrip(String type, Map<String, String> properties, Object... values)
        throws IOException {
      return Encoded.roundTrip(writer, reader, type, properties, ZoneOffset.UTC, values);
    }

    void keeps(String type, Map<String, String> properties, Object... values) throws IOException {
      assertThat(roundTrip(type, properties, values))
          .as("%s %s", this, properties)
          .containsExactly(values);
    }

    void refuses(String type, Map<String, String> properties, Object value, String reason) {
      assertThatThrownBy(() -> roundTrip(type, properties, value))
          .isInstanceOf(ForagerException.class)
          .hasMessageContaining(reason);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "PARQUET,snappy",
    "PARQUET,zstd",
    "PARQUET,gzip",
    "PARQUET,lz4",
    "PARQUET,lz4_raw",
    "PARQUET,none",
    "ORC,snappy",
    "ORC,zlib",
    "ORC,zstd",
    "ORC,lz4",
    "ORC,lzo",
    "JSON,gzip",
    "JSON,zstd",
    "JSON,snappy"
  })
  void randomRowsReadBack(Kind kind, String codec) throws IOException {
    Random random = new Random(codec.hashCode());
    Map<String, String> properties =
        Map.of(
            "compression",
            codec,
            "parquet.page.row.count.limit",
            "700",
            "parquet.dictionary.page.size",
            "6000",
            "parquet.block.row.count.limit",
            "4000");
    for (String schema : List.of(Encoded.FLAT, Encoded.NESTED)) {
      DataType struct = DataType.parse(schema);
      List<List<Object>> rows = RandomRows.of(struct, 6000, random);
      WritableFormat format =
          kind.writer.apply(new WriteOptions(struct.fields(), ZoneOffset.UTC, properties));
      MemoryFile file =
          new MemoryFile("file" + format.extension(), Encoded.of(format, struct, rows, random));
      DataFile data =
          kind.reader.describe(file, new ReadOptions(ZoneOffset.UTC, struct.fields(), Map.of()));
      assertThat(FileRows.comparable(FileRows.read(data, file)))
          .isEqualTo(FileRows.comparable(rows));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"UTC", "America/Los_Angeles", "Asia/Kolkata", "Europe/Amsterdam", "+05:45"})
  void oldAndRepeatedTimesKeepTheirWallClock(String zone) throws IOException {
    Object[] times =
        Stream.of(
                "0001-01-01T00:00",
                "1000-02-28T23:59:59.999",
                "1000-03-01T00:00",
                "1500-03-01T23:00",
                "1582-10-04T23:59:59",
                "1582-10-15T00:00",
                "1883-11-18T12:30",
                "1899-12-31T12:00",
                "1900-01-01T12:00",
                "1969-12-31T23:59:58.5",
                "2026-11-01T01:30",
                "2026-03-08T03:00",
                "9999-12-31T23:59:59.999")
            .map(LocalDateTime::parse)
            .toArray();
    Object[] dates =
        Arrays.stream(times).map(time -> ((LocalDateTime) time).toLocalDate()).toArray();
    for (Kind kind : List.of(Kind.PARQUET, Kind.ORC, Kind.AVRO, Kind.JSON, Kind.TEXT)) {
      assertThat(
              Encoded.roundTrip(
                  kind.writer, kind.reader, "timestamp", Map.of(), ZoneId.of(zone), times))
          .as("%s", kind)
          .containsExactly(times);
      kind.keeps("date", Map.of(), dates);
    }
    Map<String, String> micros = Map.of("parquet.timestamp.type", "micros");
    assertThat(
            Encoded.roundTrip(
                Kind.PARQUET.writer,
                Kind.PARQUET.reader,
                "timestamp",
                micros,
                ZoneId.of(zone),
                times))
        .containsExactly(times);
  }

  @Test
  void timesThatAFormatLacksAreRefused() {
    Kind.PARQUET.refuses(
        "timestamp", Map.of(), LocalDateTime.parse("1582-10-10T00:00"), "has no 1582-10-10");
    Kind.AVRO.refuses("date", Map.of(), LocalDate.parse("1582-10-05"), "has no 1582-10-05");
    Kind.AVRO.refuses(
        "timestamp", Map.of(), LocalDateTime.parse("2027-01-01T00:00:00.0001"), "millisecond");
    Kind.ORC.refuses(
        "timestamp", Map.of(), LocalDateTime.parse("1969-12-31T23:59:59.5"), "last second of 1969");
  }

  @Test
  void delimitedTextEscapesOrRefuses() throws IOException {
    Map<String, String> commas =
        Map.of("field.delim", ",", "collection.delim", "|", "mapkey.delim", ":");
    Map<String, String> escaped = new HashMap<>(commas);
    escaped.putAll(
        Map.of("escape.delim", "\\", "skip.header.line.count", "2", "skip.footer.line.count", "1"));
    Kind.TEXT.keeps("string", commas, "a|b:c\\", "", null);
    Kind.TEXT.keeps("string", escaped, "a,b", "line\nend\r", "\\N", "\\", "\\n", null);
    Kind.TEXT.keeps(
        "map<string,array<string>>",
        escaped,
        Map.of("a:|", Arrays.asList("b\004,", null, "")),
        Map.of());
    Kind.TEXT.keeps(
        "map<int,timestamp>", commas, Map.of(1, LocalDateTime.parse("2027-01-04T10:11:12")));
    Kind.TEXT.keeps("string", Map.of("serialization.encoding", "ISO-8859-1"), "café");
    Kind.TEXT.keeps(
        "string",
        Map.of(TextProperties.INPUT_FORMAT, "SequenceFileInputFormat"),
        "a\nb",
        "x".repeat(150_000),
        "y".repeat(200));
    Kind.TEXT.keeps(
        "string", Map.of("escape.delim", "\\", "serialization.null.format", "NULL"), "NULL", null);
    Kind.MULTI.keeps("string", Map.of("field.delim", "|~|"), "a|b", "~|", "c|");
    Kind.MULTI.refuses("string", Map.of("field.delim", "|~|"), "a|~", "delimiter");
    Kind.TEXT.refuses("string", commas, "a,b", "Column v: the value a,b holds a delimiter");
    Kind.TEXT.refuses("string", commas, "a\rb", "line end");
    Kind.TEXT.refuses("string", commas, "\\N", "reads as NULL");
    Kind.TEXT.refuses("array<string>", commas, List.of("a|b"), "delimiter");
    Kind.TEXT.refuses("array<string>", commas, List.of(""), "empty array");
    Kind.TEXT.refuses("array<int>", commas, Collections.singletonList(null), "reads as NULL");
    Kind.TEXT.refuses("double", Map.of("field.delim", "."), 1.5, "delimiter");
    Kind.TEXT.refuses("string", Map.of("serialization.encoding", "ISO-8859-1"), "€", "U+20AC");
    Kind.TEXT.refuses(
        "string", Map.of("textinputformat.record.delimiter", "##"), "a##b", "ends a record");
  }

  @Test
  void csvQuotesOrRefuses() throws IOException {
    Object[] awkward = {"a,b", "\"", "say \"hi\", \\ and \\\"", " padded ", "\\", "\"\"", "#"};
    Kind.OPEN_CSV.keeps("string", Map.of(), awkward);
    Kind.OPEN_CSV.keeps("string", Map.of("separatorChar", ";", "quoteChar", "'"), "it's; fine", "");
    Kind.OPEN_CSV.keeps("int", Map.of(), 1, null);
    Kind.OPEN_CSV.refuses("string", Map.of(), "a\nb", "line end");
    Kind.OPEN_CSV.refuses("string", Map.of(), null, "coalesce");
    Kind.OPEN_CSV.refuses("array<int>", Map.of(), List.of(1), "cannot hold");
    Kind.SPARK_CSV.keeps("string", Map.of("header", "true", "comment", "#"), awkward);
    Kind.SPARK_CSV.keeps(
        "string",
        Map.of("escape", "\"", "multiLine", "true", "nullValue", "-"),
        "a\n\"b\"",
        "",
        null);
    Kind.SPARK_CSV.keeps("double", Map.of(), Double.NaN, Double.NEGATIVE_INFINITY, null);
    Kind.SPARK_CSV.keeps("date", Map.of("dateFormat", "dd.MM.yyyy"), LocalDate.of(2027, 1, 4));
    Kind.SPARK_CSV.refuses("string", Map.of(), "", "nullValue");
    Kind.SPARK_CSV.refuses("string", Map.of(), "a\nb", "line end");
  }

  @Test
  void avroFollowsTheTablesSchema() throws IOException {
    String literal =
        """
        {"type": "record", "name": "Row", "fields": [
          {"name": "state", "type": {"type": "enum", "name": "State", "symbols": ["NEW", "PAID"]}},
          {"name": "amount", "type": [{"type": "fixed", "name": "Money", "size": 4, "logicalType": "decimal", "precision": 9, "scale": 2}, "null"]},
          {"name": "tags", "type": {"type": "map", "values": {"type": "array", "items": "long"}}}]}""";
    DataType struct = DataType.struct(AvroFormat.columns(literal));
    WritableFormat format =
        new WritableAvro(
            new WriteOptions(
                struct.fields(), ZoneOffset.UTC, Map.of(AvroFormat.SCHEMA_LITERAL, literal)));
    List<Object> row = List.of("PAID", new BigDecimal("-0.02"), Map.of("k", List.of(-1L, 300L)));
    byte[] file = Encoded.of(format, struct, List.of(row), new Random(1));
    try (DataFileStream<GenericRecord> records =
        new DataFileStream<>(new ByteArrayInputStream(file), new GenericDatumReader<>())) {
      assertThat(records.next())
          .hasToString(
              "{\"state\": \"PAID\", \"amount\": [-1, -1, -1, -2], \"tags\": {\"k\": [-1, 300]}}");
    }
    assertThatThrownBy(
            () ->
                Encoded.of(
                    format, struct, List.of(Arrays.asList("LOST", null, Map.of())), new Random(1)))
        .hasMessageContaining("LOST");
    assertThatThrownBy(
            () ->
                Encoded.of(
                    format, struct, List.of(Arrays.asList("NEW", null, null)), new Random(1)))
        .hasMessageContaining("Column tags");
    Kind.AVRO.keeps(
        "decimal(38,0)",
        Map.of(),
        Stream.of("0", "-128", "128", "9223372036854775808", "-" + "9".repeat(38))
            .map(BigDecimal::new)
            .toArray());
  }
}
