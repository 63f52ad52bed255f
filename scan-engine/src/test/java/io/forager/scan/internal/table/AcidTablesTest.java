package io.forager.scan.internal.table;

import static io.forager.scan.internal.table.TestTables.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.Catalog;
import io.forager.catalog.CommittedWrites;
import io.forager.catalog.CommittedWrites.Ids;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.internal.OpenPermissions;
import io.forager.scan.Filters;
import io.forager.scan.TableScan;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.format.orc.OrcFiles;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AcidTablesTest {
  private static final String EVENTS =
      "struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,"
          + "currentTransaction:bigint,row:struct<id:int>>";
  private static final int BUCKET_0 = 1 << 29;

  @TempDir Path folder;

  private StorageFormat format = StorageFormat.ORC;
  private Map<String, String> parameters = Map.of("transactional", "true");
  private Ids writes = Ids.ALL;
  private Ids transactions = Ids.ALL;

  private static List<Object> insert(long write, int bucket, long rowId, int id) {
    return List.of(0, write, bucket, rowId, write, List.of(id));
  }

  private static List<Object> delete(long by, long write, int bucket, long rowId) {
    return Arrays.asList(2, write, bucket, rowId, by, null);
  }

  /** A folder in which each of these writes inserted one row, whose id is the write's. */
  private void inserts(String name, int... ids) throws IOException {
    events(name, IntStream.of(ids).mapToObj(id -> insert(id, BUCKET_0, 0, id)).toList());
  }

  private void events(String name, List<List<Object>> events) throws IOException {
    OrcFiles.write(folder.resolve(name).resolve("bucket_00000"), EVENTS, events);
    TestTables.write(folder.resolve(name).resolve("_orc_acid_version"), "2");
  }

  private void plain(String path, int from, int to) throws IOException {
    List<List<Object>> rows =
        IntStream.range(from, to).mapToObj(id -> List.<Object>of(id)).toList();
    OrcFiles.write(folder.resolve(path), "struct<_col0:int>", rows);
  }

  private List<Integer> ids() {
    return ids(scan -> scan);
  }

  /** Reads through a catalog that knows just this table and these writes. */
  private List<Integer> ids(Function<TableScan, TableScan> refine) {
    Table table = TestTables.table(folder, "id:int", "", format, parameters);
    Map<String, Object> answers =
        Map.of("table", table, "committedWrites", new CommittedWrites(writes, transactions));
    Catalog catalog =
        (Catalog)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Catalog.class},
                (proxy, method, arguments) ->
                    method.getName().equals("permissions")
                        ? new OpenPermissions("reader")
                        : answers.get(method.getName()));
    try (Warehouse warehouse = Warehouse.builder().threads(2).open(catalog)) {
      return rows(refine.apply(warehouse.table(table.name()).scan())).stream()
          .map(row -> Integer.valueOf(row.replaceAll("[\\[\\]]", "")))
          .sorted()
          .toList();
    }
  }

  @Test
  void compactedFoldersReplaceTheirSources() throws IOException {
    plain("000000_0", 100, 101);
    inserts("base_0000001", 1);
    inserts("base_0000002_v0000042", 1, 2);
    inserts("delta_0000002_0000002_0000", 2);
    inserts("delta_0000003_0000003_0000", 3);
    inserts("delta_0000003_0000004_v0000043", 3, 4);
    inserts("delta_0000003_0000004_v0000044", 3, 4);
    inserts("delta_0000005_0000005_0000", 5);
    events("delta_0000005_0000005_0001", List.of(insert(5, BUCKET_0 + 1, 0, 55)));
    events(
        "delete_delta_0000006_0000006_0000",
        List.of(delete(6, 1, BUCKET_0, 0), delete(6, 5, BUCKET_0, 0)));

    assertThat(ids()).containsExactly(2, 3, 4, 55);
  }

  @Test
  void onlyCommittedWritesCount() throws IOException {
    inserts("delta_0000001_0000004", 1, 2, 3, 4);
    events("delete_delta_0000005_0000005_0000", List.of(delete(5, 1, BUCKET_0, 0)));
    inserts("base_0000006", 6);
    inserts("delta_0000007_0000007_0000", 7);
    inserts("base_0000001_v0000090", 99);
    inserts("delta_0000008_0000008_0000", 8);
    writes = new Ids(7, List.of(3L), List.of(2L, 5L, 6L));
    transactions = new Ids(100, List.of(), List.of(90L));

    assertThat(ids()).containsExactly(1, 4, 7);
  }

  @Test
  void aCompactedBaseMayEndInAnAbortedWrite() throws IOException {
    inserts("base_0000002", 1);
    TestTables.write(
        folder.resolve("base_0000002/_metadata_acid"), "{\"dataFormat\":\"compacted\"}");
    writes = new Ids(2, List.of(), List.of(2L));
    assertThat(ids()).containsExactly(1);

    writes = new Ids(1, List.of(), List.of());
    assertThatThrownBy(this::ids).hasMessageContaining("compacted beyond");
  }

  @Test
  void anEmptyBaseTruncates() throws IOException {
    inserts("delta_0000001_0000001_0000", 1);
    Files.createDirectory(folder.resolve("base_0000002"));

    assertThat(ids()).isEmpty();
  }

  @Test
  void plainRowsAreNumberedThroughTheirBucketBeforeAnyFilter() throws IOException {
    plain("000000_0", 0, 10);
    plain("000001_0", 10, 20);
    plain("000001_0_copy_1", 20, 40_000);
    plain("delta_0000001_0000001_0000/000000_0", 40_000, 40_003);
    int bucket1 = BUCKET_0 | 1 << 16;
    events(
        "delete_delta_0000002_0000002_0000",
        List.of(
            delete(2, 0, bucket1, 2), delete(2, 0, bucket1, 39_988), delete(2, 1, BUCKET_0, 1)));

    assertThat(ids()).hasSize(40_000).doesNotContain(12, 39_998, 40_001);
    assertThat(ids(scan -> scan.where(Filters.gt("id", 39_996))))
        .containsExactly(39_997, 39_999, 40_000, 40_002);
  }

  @Test
  void deletesManyRowsOfALargeBase() throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    List<List<Object>> deletes = new ArrayList<>();
    for (int id = 0; id < 30_000; id++) {
      rows.add(insert(1 + id / 7000, BUCKET_0, id % 7000, id));
      if (id % 3 != 0 || id < 9000) {
        deletes.add(delete(9, 1 + id / 7000, BUCKET_0, id % 7000));
      }
    }
    events("base_0000005", rows);
    events("delete_delta_0000009_0000009_0000", deletes);

    assertThat(ids()).isEqualTo(IntStream.range(3000, 10_000).map(i -> 3 * i).boxed().toList());
  }

  @Test
  void aStreamingDeltaIsReadUpToItsLastFlush() throws IOException {
    inserts("delta_0000001_0000009", 1, 2);
    Path file = folder.resolve("delta_0000001_0000009/bucket_00000");
    byte[] lengths = ByteBuffer.allocate(16).putLong(0).putLong(Files.size(file)).array();
    Files.write(file.resolveSibling("bucket_00000_flush_length"), lengths);
    Files.writeString(file, "half a stripe", StandardOpenOption.APPEND);

    assertThat(ids()).containsExactly(1, 2);
  }

  @Test
  void insertOnlyTablesMayHaveAnyFormat() throws IOException {
    format = StorageFormat.TEXT;
    parameters = Map.of("transactional", "true", "transactional_properties", "insert_only");
    TestTables.write(folder.resolve("delta_0000001_0000001_0000/000000_0"), "1\n");
    TestTables.write(folder.resolve("base_0000002/000000_0"), "2\n");
    TestTables.write(folder.resolve("delta_0000003_0000003_0000/000000_0"), "3\n");
    TestTables.write(folder.resolve("delta_0000004_0000004_0000/union_1/000000_0"), "4\n");
    writes = new Ids(4, List.of(), List.of(3L));

    assertThat(ids()).containsExactly(2, 4);
  }

  @Test
  void whatWouldGiveWrongRowsIsRefused() throws IOException {
    events("delta_0000001_0000001", List.of(delete(1, 0, 0, 0)));
    assertThatThrownBy(this::ids).hasMessageContaining("major compaction");

    parameters = Map.of();
    assertThatThrownBy(this::ids).hasMessageContaining("belongs to a transactional table");
  }
}
