package io.forager.scan.internal.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.commit.Commits;
import io.forager.catalog.internal.commit.FolderDelta;
import io.forager.catalog.internal.files.FolderSize;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.metastore.MetastoreServer;
import io.forager.scan.Split;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.table.FileSplit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writers and readers that meet, through a server. */
class CommitTest {
  @TempDir static Path home;
  private static MetastoreServer server;
  private static Warehouse warehouse;

  @BeforeAll
  static void start() {
    server = MetastoreServer.builder(home).port(0).start();
    warehouse = Warehouse.connect(server.uri());
  }

  @AfterAll
  static void stop() {
    warehouse.close();
    server.close();
  }

  @Test
  void concurrentInsertsAllLandAndAreSeenWhole() throws Exception {
    Words words = Words.create(warehouse, "inserts");
    whileReading(
        words,
        rows -> assertThat(wordsOf(rows, "mon")).isEqualTo(wordsOf(rows, "tue")),
        (writer, round) -> words.append("mon/" + writer + round, "tue/" + writer + round));
    assertThat(words.rows()).hasSize(2 * 3 * 10).doesNotHaveDuplicates();
    assertThat(warehouse.catalog().partitions(words.table(), Map.of()))
        .allSatisfy(
            partition ->
                assertThat(partition.parameters())
                    .containsEntry("numRows", "30")
                    .containsEntry("numFiles", "30")
                    .containsEntry("totalSize", "90"));
  }

  @Test
  void concurrentOverwritesNeverMix() throws Exception {
    Words words = Words.create(warehouse, "overwrites", "mon/first", "tue/first", "wed/kept");
    Consumer<List<String>> isOneStatement =
        rows -> assertThat(wordsOf(rows, "mon")).hasSize(1).isEqualTo(wordsOf(rows, "tue"));
    whileReading(
        words,
        isOneStatement,
        (writer, round) -> words.overwrite("mon/" + writer + round, "tue/" + writer + round));
    assertThat(words.rows())
        .satisfies(rows -> isOneStatement.accept(List.copyOf(rows)))
        .contains("wed/kept");
  }

  @Test
  void aRenameIsNeverSeenAsAnEmptyTable() throws Exception {
    Words words = Words.create(warehouse, "renamed", "mon/a", "tue/b");
    TableName away = TableName.of("default", "away");
    Catalog catalog = warehouse.catalog();
    whileReading(
        words,
        rows -> assertThat(rows).containsExactly("mon/a", "tue/b"),
        (writer, round) -> {
          if (writer == 0) {
            catalog.alterTable(words.name(), words.table().withName(away), false);
            catalog.alterTable(away, catalog.table(away).withName(words.name()), false);
          }
        });
  }

  @Test
  void anOvertakenScanFinishesOnTheOldRows() {
    Words words = Words.create(warehouse, "overtaken", "mon/a", "tue/b");
    List<Split> splits = warehouse.table(words.name()).scan().splits();
    words.overwrite("mon/x", "tue/y");
    assertThat(splits.stream().flatMap(split -> Words.rows(warehouse.scan(split)).stream()))
        .containsExactlyInAnyOrder("mon/a", "tue/b");
  }

  @Test
  void allScansOfAStatementSeeOneVersion() {
    Words words = Words.create(warehouse, "joined", "mon/a");
    try (Query query = words.query()) {
      List<FileSplit> first = query.table(words.table()).files(List.of());
      words.append("mon/b", "tue/c");
      assertThat(query.table(words.table()).files(List.of())).isEqualTo(first);
      words.overwrite("mon/d");
      assertFails(
          ErrorCode.CONFLICT, "overwritten", () -> query.table(words.table()).files(List.of()));
    }
  }

  @Test
  void anOverwriteFromItselfDoesNotUndoAnInsertThatItNeverSaw() {
    Words words = Words.create(warehouse, "itself", "mon/a");
    try (Query query = words.query();
        TableWrite write = query.writes().begin(words.table())) {
      query.table(words.table()).files(List.of());
      Words.stage(write, "mon/A");
      words.append("mon/b");
      assertFails(ErrorCode.CONFLICT, "after this one read it", () -> write.overwrite(List.of()));
    }
    assertThat(words.rows()).containsExactly("mon/a", "mon/b");
  }

  @Test
  void aWriteThatFailsLeavesNoTrace() throws IOException {
    Words words = Words.create(warehouse, "failed", "mon/a");
    Path folder = home.resolve("warehouse/failed");
    Files.createFile(folder.resolve("day=wed"));
    assertFails(
        ErrorCode.FILE_UNWRITABLE,
        "not a folder",
        () -> words.overwrite("mon/x", "tue/y", "wed/z"));
    words.write(write -> {}, "thu/never");
    assertThat(words.rows()).containsExactly("mon/a");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("day=mon", "day=wed");
  }

  @Test
  void aTableThatChangesUnderAWriteFailsIt() {
    Words words = Words.create(warehouse, "reshaped", "mon/a");
    Table table = words.table();
    assertFails(
        ErrorCode.CONFLICT,
        "format",
        () ->
            words.write(
                write -> {
                  warehouse
                      .catalog()
                      .alterTable(
                          words.name(),
                          table.withLayout(table.layout().withFormat(StorageFormat.ORC)),
                          false);
                  write.append();
                },
                "tue/b"));
    assertFails(ErrorCode.INVALID_OPERATION, "another format", () -> words.append("mon/b"));
    assertThat(words.rows()).containsExactly("mon/a");
  }

  @Test
  void newPartitionsTakeTheTableFoldersPermissions() throws IOException {
    Words words = Words.create(warehouse, "private");
    Path folder = home.resolve("warehouse/private");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwx---"));
    words.append("mon/a");
    assertThat(Files.getPosixFilePermissions(folder.resolve("day=mon")))
        .isEqualTo(Files.getPosixFilePermissions(folder));
  }

  @Test
  void writesToAPartitionOutsideTheTablesFolder(@TempDir Path elsewhere) {
    Words words = Words.create(warehouse, "scattered");
    warehouse
        .catalog()
        .addPartitions(
            words.name(),
            List.of(Partition.of(words.table(), List.of("mon")).withLocation(elsewhere.toString())),
            false);
    words.append("mon/a", "tue/b");
    words.overwrite("mon/c");
    assertThat(words.rows()).containsExactly("mon/c", "tue/b");
    assertThat(elsewhere.toFile().list()).filteredOn(name -> !name.startsWith(".")).hasSize(1);
  }

  @Test
  void anOverwriteSparesATableThatLiesInItsFolder() throws IOException {
    Words words = Words.create(warehouse, "host", "mon/a");
    Path inner = Files.createDirectory(home.resolve("warehouse/host/day=mon/guest"));
    Files.writeString(inner.resolve("rows"), "theirs\n");
    warehouse
        .catalog()
        .createTable(
            Table.external(
                TableName.of("default", "guest"),
                words.table().layout(),
                List.of(),
                inner.toString()));
    assertFails(ErrorCode.INVALID_OPERATION, "another table", () -> words.overwrite("mon/x"));
    assertThat(inner.resolve("rows")).exists();
  }

  @Test
  void aCheckpointCommitsWithItsRows() {
    Words words = Words.create(warehouse, "stream");
    words.write(
        write -> {
          write.checkpoint("source", "1");
          write.append();
        },
        "mon/a");
    words.write(write -> write.checkpoint("source", "2"), "mon/b");
    try (Query query = words.query()) {
      assertThat(query.writes().checkpoint(words.name(), "source")).contains("1");
    }
  }

  @Test
  void theMetastoreMovesNoFileOutsideATable() {
    Words words = Words.create(warehouse, "confined", "mon/a");
    Commits commits = ServiceSource.of(warehouse.catalog(), Commits.class);
    String id = commits.begin(words.name()).id();
    long version = commits.takeTurn(id, List.of("day=mon")).turn().version();
    FolderDelta escaping =
        new FolderDelta(
            List.of("mon"), true, List.of(), List.of("../../other/file"), FolderSize.EMPTY);
    assertFails(
        ErrorCode.INVALID_ARGUMENT,
        "cannot add or remove",
        () ->
            commits.commit(
                id, version, new Commits.Changes("INSERT", List.of(escaping), Map.of())));
    assertThat(commits.abort(id)).isNull();
  }

  @Test
  void aDeadWriterHoldsUpOthersOnlyForItsLease(@TempDir Path other) {
    Settings settings = new Settings(Map.of());
    try (Warehouse brief =
            Warehouse.builder().setting("forager.write.lease", "500ms").embedded(other);
        FolderStores stores = new FolderStores(settings)) {
      // The first dies holding the turn, and the second with its files half moved.
      for (int steps : List.of(6, 8)) {
        Words words = Words.create(brief, "t" + steps, "mon/a");
        new MortalWriter(steps)
            .run(
                words,
                settings,
                stores,
                writes -> {
                  try (TableWrite write = writes.begin(words.table())) {
                    Words.stage(write, "mon/x", "mon/y");
                    write.append();
                  }
                });
        assertThat(words.rows()).hasSize(steps == 6 ? 1 : 3);
        words.overwrite("mon/next");
        assertThat(words.rows()).containsExactly("mon/next");
      }
    }
  }

  private static void whileReading(
      Words words, Consumer<List<String>> check, BiConsumer<Integer, Integer> write)
      throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Future<?>> writers = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        int writer = i;
        writers.add(
            threads.submit(
                () -> IntStream.range(0, 10).forEach(round -> write.accept(writer, round))));
      }
      while (!writers.stream().allMatch(Future::isDone)) {
        try {
          check.accept(words.rows());
        } catch (ForagerException e) {
          assertThat(e.code())
              .as("%s", e)
              .isIn(ErrorCode.CONFLICT, ErrorCode.TABLE_NOT_FOUND, ErrorCode.FILE_UNREADABLE);
        }
      }
      for (Future<?> writer : writers) {
        writer.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static List<String> wordsOf(List<String> rows, String day) {
    return rows.stream()
        .filter(row -> row.startsWith(day))
        .map(row -> row.substring(day.length()))
        .toList();
  }

  private static void assertFails(ErrorCode code, String text, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining(text)
        .isInstanceOfSatisfying(ForagerException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
