package io.forager.scan.internal.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.column.ParquetProperties.WriterVersion.PARQUET_1_0;
import static org.apache.parquet.column.ParquetProperties.WriterVersion.PARQUET_2_0;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.LZ4_RAW;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.SNAPPY;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.UNCOMPRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.DataType;
import io.forager.catalog.ForagerException;
import io.forager.testing.Fuzzing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DamagedFilesTest {
  static IntStream seeds() {
    return IntStream.range(0, Fuzzing.rounds(6));
  }

  /** Without checksums a changed byte may go unseen, but nothing else may be thrown. */
  @ParameterizedTest
  @MethodSource("seeds")
  @Timeout(300)
  void aChangedByteGivesAClearErrorOrSomeRows(int seed) throws IOException {
    Random random = new Random(seed);
    List<RandomColumn> columns =
        IntStream.range(0, 4).mapToObj(i -> RandomColumn.of("c" + i, i % 3, random)).toList();
    TestFile whole =
        JavaWriter.write(
            RandomColumn.message(columns),
            builder ->
                builder
                    .withWriterVersion(seed % 2 == 0 ? PARQUET_1_0 : PARQUET_2_0)
                    .withCompressionCodec(List.of(UNCOMPRESSED, SNAPPY, LZ4_RAW).get(seed % 3))
                    .withPageWriteChecksumEnabled(false)
                    .withPageRowCountLimit(25),
            60,
            (row, number) -> RandomColumn.fill(columns, row, new ArrayList<>()));
    Fuzzing fuzzing = new Fuzzing("Parquet " + seed);
    int refused = 0;
    for (int attempt = 0; attempt < 1000; attempt++) {
      TestFile file = new TestFile(fuzzing.damage(whole.bytes));
      long before = Fuzzing.allocated();
      try {
        for (int column = 0; column < file.describe().columns().size(); column++) {
          file.describe().bounds(column);
          file.column(column, null);
        }
      } catch (ForagerException expected) {
        refused++;
      }
      assertThat(Fuzzing.allocated() - before).as("attempt %d", attempt).isLessThan(64 << 20);
    }
    assertThat(refused).isGreaterThan(100);
  }

  @Test
  void aChecksumCatchesAChangedValue() throws IOException {
    TestFile file = numbers();
    file.bytes[200] ^= 1;
    assertThatThrownBy(() -> file.column(0, null))
        .hasMessage("in column n, a page does not match its checksum");
  }

  @Test
  void aFileThatIsNotWholeParquetIsNamedForWhatItIs() throws IOException {
    assertThatThrownBy(new TestFile(Arrays.copyOf(numbers().bytes, 500))::describe)
        .hasMessageContaining("truncated");
    assertThatThrownBy(new TestFile("id,name\n1,Ada\n".getBytes(UTF_8))::describe)
        .hasMessageContaining("not a Parquet file");
    assertThatThrownBy(new TestFile("PAR1".getBytes(UTF_8))::describe)
        .hasMessageContaining("too short");
    assertThatThrownBy(new TestFile("PARE........PARE".getBytes(UTF_8))::describe)
        .hasMessageContaining("encryption");
  }

  @Test
  void aFooterThatPromisesMoreRowsIsRefused() throws IOException {
    TestFile file = numbers().withFooter(footer -> footer.row_groups.get(0).num_rows++);
    assertThatThrownBy(() -> file.column(0, null)).hasMessageContaining("1001 rows");
  }

  @Test
  void aColumnWithNoHiveTypeFailsOnlyWhenItIsRead() throws IOException {
    TestFile file =
        JavaWriter.write(
            "message m { optional binary huge (DECIMAL(50,0)); required int32 n; }",
            builder -> builder,
            1,
            (row, number) -> row.add("n", 7));

    assertThat(file.describe().columns().get(0).type()).isEqualTo(DataType.VOID);
    assertThat(file.column(1, null)).containsExactly(7);
    assertThatThrownBy(() -> file.column(0, null)).hasMessageContainingAll("huge", "decimal(50,0)");
  }

  private static TestFile numbers() throws IOException {
    return JavaWriter.write(
        "message m { required int32 n; }", builder -> builder, 1000, (row, n) -> row.add(0, n));
  }
}
