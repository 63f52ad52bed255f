package io.forager.scan.internal.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.DataType;
import io.forager.scan.internal.format.Encoded;
import io.forager.scan.internal.format.RandomRows;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.json.JsonFormat;
import io.forager.scan.internal.format.orc.write.WritableOrc;
import io.forager.scan.internal.format.parquet.write.WritableParquet;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our files in the eyes of DuckDB, parquet-java and orc-core. */
class WrittenFilesTest {
  private static final Map<String, String> SMALL_PAGES =
      Map.of(
          "parquet.page.row.count.limit",
          "500",
          "parquet.dictionary.page.size",
          "5000",
          "parquet.bloom.filter.enabled",
          "true");

  @TempDir Path folder;

  /** JSON is the witness: it shares no code with the Parquet encoder. */
  @ParameterizedTest
  @ValueSource(strings = {Encoded.FLAT, Encoded.NESTED})
  void duckDbReadsTheSameRowsFromParquetAsFromJson(String schema) throws Exception {
    DataType struct = DataType.parse(schema.replace(",m:binary", ""));
    List<List<Object>> rows = RandomRows.of(struct, 12_000, new Random(7));
    Path parquet = write(WritableParquet::new, struct, rows, SMALL_PAGES);
    Path json = write(JsonFormat.HIVE::writable, struct, rows, Map.of());
    String columns =
        struct.fields().stream()
            .map(field -> field.name() + ": '" + duckDbType(field.type()) + "'")
            .collect(Collectors.joining(", "));
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      // DuckDB takes a JSON number through a double, so exact ones are quoted.
      Files.writeString(
          json, Files.readString(json).replaceAll("(?<=:)-?\\d+(\\.\\d+)?(?=[,}])", "\"$0\""));
      ResultSet same =
          statement.executeQuery(
              "SELECT count(*) FROM (FROM '%s' INTERSECT ALL FROM read_json('%s', columns = {%s}))"
                  .formatted(parquet, json, columns));
      same.next();
      assertThat(same.getInt(1)).isEqualTo(rows.size());
    }
  }

  @Test
  void parquetJavaFindsTrueStatisticsIndexesAndBloomFilters() throws IOException {
    DataType struct =
        DataType.parse("struct<id:bigint,word:string,wide:decimal(30,0),zero:double,nan:float>");
    String tail = "é".repeat(100);
    List<List<Object>> rows =
        IntStream.range(0, 9000)
            .mapToObj(
                i ->
                    Arrays.<Object>asList(
                        i % 10 == 9 ? null : i / 3 * 2L,
                        "w" + i % 50 + tail,
                        BigDecimal.valueOf(i - 300),
                        0.0,
                        i == 5000 ? Float.NaN : i))
            .toList();
    Path file = write(WritableParquet::new, struct, rows, SMALL_PAGES);
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .usePageChecksumVerification(true)
            .build();
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
      assertThat(reader.readNextRowGroup().getRowCount()).isEqualTo(rows.size());
      List<ColumnChunkMetaData> chunks = reader.getRowGroups().get(0).getColumns();
      assertThat(chunks.get(0).getStatistics()).hasToString("min: 0, max: 5998, num_nulls: 900");
      assertThat(chunks.get(1).getStatistics().minAsString()).isEqualTo("w0" + "é".repeat(31));
      assertThat(chunks.get(1).getStatistics().maxAsString())
          .isEqualTo("w9" + "é".repeat(30) + "ê");
      assertThat(chunks.get(1).getEncodingStats().hasNonDictionaryEncodedPages()).isTrue();
      assertThat(chunks.get(2).getStatistics()).hasToString("min: -300, max: 8699, num_nulls: 0");
      assertThat(chunks.get(3).getStatistics()).hasToString("min: -0.0, max: 0.0, num_nulls: 0");
      assertThat(chunks.get(3).getEncodingStats().hasNonDictionaryEncodedPages()).isFalse();
      assertThat(chunks.get(4).getStatistics().hasNonNullValue()).isFalse();
      assertThat(reader.readColumnIndex(chunks.get(4))).isNull();

      ColumnIndex bounds = reader.readColumnIndex(chunks.get(0));
      var offsets = reader.readOffsetIndex(chunks.get(0));
      assertThat(offsets.getPageCount()).isGreaterThan(2);
      for (int page = 0; page < offsets.getPageCount(); page++) {
        List<List<Object>> held =
            rows.subList(
                (int) offsets.getFirstRowIndex(page),
                (int) offsets.getLastRowIndex(page, rows.size()) + 1);
        LongSummaryStatistics ids =
            held.stream()
                .map(row -> (Long) row.get(0))
                .filter(Objects::nonNull)
                .mapToLong(id -> id)
                .summaryStatistics();
        assertThat(bounds.getMinValues().get(page).order(ByteOrder.LITTLE_ENDIAN).getLong(0))
            .isEqualTo(ids.getMin());
        assertThat(bounds.getMaxValues().get(page).order(ByteOrder.LITTLE_ENDIAN).getLong(0))
            .isEqualTo(ids.getMax());
        assertThat(bounds.getNullCounts().get(page)).isEqualTo(held.size() - ids.getCount());
      }

      BloomFilter ids = reader.readBloomFilter(chunks.get(0));
      assertThat(LongStream.range(0, 3000).filter(i -> ids.findHash(ids.hash(2 * i))))
          .hasSize(3000);
      assertThat(LongStream.range(0, 3000).filter(i -> ids.findHash(ids.hash(2 * i + 1))))
          .hasSizeLessThan(60);
      BloomFilter words = reader.readBloomFilter(chunks.get(1));
      assertThat(words.findHash(words.hash(Binary.fromString("w7" + tail)))).isTrue();
    }
  }

  @Test
  void orcCoreReadsTheValuesAndTheTablesProperties() throws IOException {
    DataType struct =
        DataType.parse("struct<c:char(3),d:decimal(9,2),w:decimal(38,2),a:array<struct<x:int>>>");
    List<Object> row =
        List.of(
            "a  ",
            new BigDecimal("-1.25"),
            new BigDecimal("1" + "0".repeat(30) + ".25"),
            List.of(Map.of("x", 4)));
    Path file =
        write(
            WritableOrc::new,
            struct,
            List.of(row),
            Map.of("orc.compress", "ZLIB", "orc.row.index.stride", "2000"));
    Configuration settings = new Configuration(false);
    var local = new org.apache.hadoop.fs.RawLocalFileSystem();
    local.initialize(java.net.URI.create("file:///"), settings);
    try (Reader reader =
            OrcFile.createReader(
                new org.apache.hadoop.fs.Path(file.toUri()),
                OrcFile.readerOptions(settings).filesystem(local));
        RecordReader rows = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      rows.nextBatch(batch);
      StringBuilder text = new StringBuilder();
      Arrays.stream(batch.cols).forEach(column -> column.stringifyValue(text.append(' '), 0));
      assertThat(text).hasToString(" \"a\" -1.25 " + row.get(2) + " [[4]]");
      assertThat(reader.getSchema()).hasToString(struct.toString());
      assertThat(reader.getCompressionKind() + " " + reader.getRowIndexStride())
          .isEqualTo("ZLIB 2000");
    }
  }

  private Path write(
      Function<WriteOptions, WritableFormat> writer,
      DataType struct,
      List<List<Object>> rows,
      Map<String, String> properties)
      throws IOException {
    WritableFormat format =
        writer.apply(new WriteOptions(struct.fields(), ZoneOffset.UTC, properties));
    return Files.write(
        folder.resolve("file" + format.extension()),
        Encoded.of(format, struct, rows, new Random(3)));
  }

  private static String duckDbType(DataType type) {
    return switch (type.kind()) {
      case ARRAY -> duckDbType(type.child(0)) + "[]";
      case MAP -> "MAP(" + duckDbType(type.child(0)) + ", " + duckDbType(type.child(1)) + ")";
      case STRUCT ->
          type.fields().stream()
              .map(field -> field.name() + " " + duckDbType(field.type()))
              .collect(Collectors.joining(", ", "STRUCT(", ")"));
      default -> type.toString();
    };
  }
}
