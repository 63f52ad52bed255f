package io.forager.scan.internal.format.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.DataType;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.FileRows;
import io.forager.scan.internal.format.MemoryFile;
import io.forager.scan.internal.format.RandomRows;
import io.forager.scan.internal.format.ReadOptions;
import io.forager.testing.Fuzzing;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile.EncodingStrategy;
import org.apache.orc.OrcFile.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrcFormatTest {
  private static final String FLAT =
      "struct<a:boolean,b:tinyint,c:smallint,d:int,e:bigint,f:float,g:double,h:decimal(9,2),"
          + "i:decimal(18,6),j:decimal(38,10),k:string,l:varchar(30),m:binary,n:date,o:timestamp>";
  private static final String NESTED =
      "struct<a:array<int>,b:map<string,decimal(12,3)>,c:struct<x:string,y:array<string>,"
          + "z:struct<p:boolean,q:double>>,d:array<struct<k:bigint,m:map<int,array<date>>>>>";
  private static final CompressionKind[] CODECS = {
    CompressionKind.NONE,
    CompressionKind.ZLIB,
    CompressionKind.SNAPPY,
    CompressionKind.ZSTD,
    CompressionKind.LZ4,
    CompressionKind.LZO,
    CompressionKind.ZSTD
  };

  static DataFile describe(MemoryFile file) throws IOException {
    return describe(file, ZoneOffset.UTC);
  }

  private static DataFile describe(MemoryFile file, ZoneId zone) throws IOException {
    return new OrcFormat().describe(file, new ReadOptions(zone, List.of(), Map.of()));
  }

  private static List<List<Object>> read(byte[] bytes) throws IOException {
    MemoryFile file = new MemoryFile("f.orc", bytes);
    return FileRows.read(describe(file), file);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13})
  void readsWhatWasWritten(int seed) throws IOException {
    Random random = new Random(seed);
    String schema = seed % 2 == 0 ? FLAT : NESTED;
    List<List<Object>> rows = RandomRows.of(DataType.parse(schema), 20_000 + seed / 2, random);
    byte[] bytes =
        OrcFiles.write(
            schema,
            rows,
            options ->
                options
                    .compress(CODECS[seed % CODECS.length])
                    .version(seed % 5 == 4 ? Version.V_0_11 : Version.V_0_12)
                    .encodingStrategy(
                        random.nextBoolean()
                            ? EncodingStrategy.SPEED
                            : EncodingStrategy.COMPRESSION)
                    .bufferSize(random.nextBoolean() ? 1000 : 32 * 1024)
                    .enforceBufferSize()
                    .stripeSize(seed % 3 == 0 ? 400_000 : 64 << 20)
                    .rowIndexStride(seed % 6 == 5 ? 0 : 1000 + 7 * seed));
    MemoryFile file = new MemoryFile("f.orc", bytes);
    DataFile data = describe(file);

    assertThat(data.columns()).isEqualTo(DataType.parse(schema).fields());
    assertThat(data.rowCount()).hasValue(rows.size());
    for (int round = 0; round < 4; round++) {
      FileRows.checkRandomSelections(data, file, rows, random);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {-30, 1000})
  void readsDecimalsThatAllTakeOneOrTwoBytes(int least) throws IOException {
    Random random = new Random(least);
    List<List<Object>> rows =
        random
            .ints(30_001, least, least + 60)
            .mapToObj(i -> List.<Object>of(BigDecimal.valueOf(i, 2)))
            .toList();
    MemoryFile file =
        new MemoryFile("f.orc", OrcFiles.write("struct<d:decimal(9,2)>", rows, options -> {}));

    FileRows.checkRandomSelections(describe(file), file, rows, random);
  }

  @Test
  void readsArraysOfMillionsOfElements() throws IOException {
    List<Object> numbers = IntStream.range(0, 1_200_000).<Object>mapToObj(i -> i % 100).toList();
    List<List<Object>> rows = List.of(List.of(List.of(7)), List.of(numbers));

    assertThat(read(OrcFiles.write("struct<a:array<int>>", rows, options -> {})).equals(rows))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"America/Los_Angeles", "Asia/Kolkata", "Australia/Lord_Howe", "PST"})
  void timestampsKeepTheWritersWallClock(String zone) throws IOException {
    List<List<Object>> rows =
        Stream.of(
                "2021-07-01T01:02:03.456789",
                "2021-01-01T00:00",
                "1969-06-30T23:59:59.5",
                "1883-01-01T12:00",
                "1200-03-04T05:06:07.25")
            .map(text -> List.<Object>of(LocalDateTime.parse(text)))
            .toList();
    TimeZone own = TimeZone.getDefault();
    byte[] bytes;
    try {
      TimeZone.setDefault(TimeZone.getTimeZone(zone));
      bytes = OrcFiles.write("struct<t:timestamp>", rows, options -> {});
    } finally {
      TimeZone.setDefault(own);
    }

    assertThat(read(bytes)).isEqualTo(rows);
  }

  @Test
  void instantsAreShownInTheSessionsZone() throws IOException {
    Object instant = Timestamp.from(Instant.parse("2021-07-01T00:00:00Z"));
    String schema = "struct<t:timestamp with local time zone>";
    MemoryFile file =
        new MemoryFile("f.orc", OrcFiles.write(schema, List.of(List.of(instant)), options -> {}));

    assertThat(FileRows.read(describe(file, ZoneId.of("Europe/Paris")), file))
        .containsExactly(List.of(LocalDateTime.parse("2021-07-01T02:00")));
  }

  @Test
  void julianDatesKeepYearMonthAndDay() throws IOException {
    long julianDay = java.sql.Date.valueOf("1000-01-01").getTime() / 86_400_000;
    byte[] bytes = OrcFiles.write("struct<d:date>", List.of(List.of(julianDay)), options -> {});
    LocalDate date = LocalDate.of(1000, 1, 1);

    assertThat(read(bytes)).containsExactly(List.of(date));
    assertThat(describe(new MemoryFile("f.orc", bytes)).bounds(0).min())
        .isEqualTo(date.toEpochDay());
  }

  @Test
  void aUnionIsRefusedOnlyWhenItIsRead() throws IOException {
    List<List<Object>> rows = List.of(Collections.singletonList(null));
    byte[] bytes = OrcFiles.write("struct<u:uniontype<int,string>>", rows, options -> {});

    assertThat(describe(new MemoryFile("f.orc", bytes)).rowCount()).hasValue(1);
    assertThatThrownBy(() -> read(bytes)).hasMessageContaining("column u: union types");
  }

  @Test
  void namesTruncatedAndForeignFiles() throws IOException {
    List<List<Object>> rows = RandomRows.of(DataType.parse(FLAT), 500, new Random(1));
    byte[] bytes = OrcFiles.write(FLAT, rows, options -> {});

    for (int length = 4; length < bytes.length; length += 97) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> read(cut))
          .isInstanceOf(ForagerException.class)
          .hasMessageMatching(".*(truncated|Corrupt ORC).*");
    }
    assertThatThrownBy(() -> read(new byte[] {'P', 'A', 'R', '1'}))
        .hasMessageContaining("Not an ORC file");
  }

  /** ORC has no checksums, so damage may go unnoticed; what is noticed must be explained. */
  @ParameterizedTest
  @ValueSource(strings = {FLAT, NESTED})
  void damagedBytesGiveOnlyOurOwnErrors(String schema) throws IOException {
    Random random = new Random(2);
    List<List<Object>> rows = RandomRows.of(DataType.parse(schema), 150, random);
    byte[] bytes = OrcFiles.write(schema, rows, options -> options.compress(CompressionKind.NONE));
    int noticed = 0;
    Fuzzing fuzzing = new Fuzzing(schema);
    for (int round = 0; round < Fuzzing.rounds(1500); round++) {
      long before = Fuzzing.allocated();
      try {
        read(fuzzing.damage(bytes));
      } catch (ForagerException | IOException e) {
        noticed++;
      }
      assertThat(Fuzzing.allocated() - before).as("round %d", round).isLessThan(64 << 20);
    }
    assertThat(noticed).isGreaterThan(50);
  }
}
