package io.forager.scan.internal.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Kills a writer at each step of a statement, while readers run. */
abstract class FaultContract {
  private static final List<String> OLD = List.of("mon/a", "tue/b", "tue/c");
  private static final List<String> MISSING = List.of("no table");

  enum Statement {
    INSERT(OLD, List.of("mon/a", "mon/x", "tue/b", "tue/c", "tue/y", "wed/z")),
    OVERWRITE(OLD, List.of("mon/x", "tue/y", "wed/z")),
    CREATE(MISSING, List.of("mon/x", "tue/y", "wed/z")),
    REPLACE(OLD, List.of("mon/x", "wed/z"));

    @SuppressWarnings("ImmutableEnumChecker") // They are made by List.of.
    final List<String> before;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> after;

    Statement(List<String> before, List<String> after) {
      this.before = before;
      this.after = after;
    }

    void run(Writes writes, Words words) {
      try (TableWrite write =
          this == INSERT || this == OVERWRITE
              ? writes.begin(words.table())
              : writes.create(Words.definition(words.name().name()), List.of(), this == REPLACE)) {
        Words.stage(write, after.stream().filter(row -> !OLD.contains(row)).toArray(String[]::new));
        if (this == OVERWRITE) {
          write.overwrite(List.of());
        } else {
          write.append();
        }
      }
    }
  }

  /** Where the warehouse of a new home is. */
  abstract String root(Path folder);

  void killAtEachStep(Statement statement, Path folder) throws Exception {
    Path home = folder.resolve("home");
    Map<String, String> options = Map.of("forager.warehouse", root(folder));
    Settings settings = new Settings(options);
    Map<String, List<String>> outcomes = new LinkedHashMap<>();
    try (FolderStores stores = new FolderStores(settings)) {
      try (Warehouse warehouse = Warehouse.builder().settings(options).embedded(home)) {
        boolean survived = false;
        for (int steps = 0; !survived; steps++) {
          String name = "t" + steps;
          Words words =
              statement == Statement.CREATE
                  ? new Words(warehouse, TableName.of("default", name))
                  : Words.create(warehouse, name, OLD.toArray(String[]::new));
          AtomicBoolean ended = new AtomicBoolean();
          CompletableFuture<Void> reader =
              CompletableFuture.runAsync(
                  () -> keepReading(words, statement, ended), task -> new Thread(task).start());
          try {
            survived =
                new MortalWriter(steps)
                    .run(words, settings, stores, writes -> statement.run(writes, words));
          } finally {
            ended.set(true);
          }
          reader.get();
          outcomes.put(name, read(words));
        }
      }
      List<List<String>> inOrder = List.copyOf(outcomes.values());
      int commit = inOrder.indexOf(statement.after);
      assertThat(inOrder.subList(0, commit)).hasSizeGreaterThan(5).containsOnly(statement.before);
      assertThat(inOrder.subList(commit, inOrder.size()))
          .hasSizeGreaterThan(3)
          .containsOnly(statement.after);

      // Whoever opens the home next repairs it, and then other engines see the same.
      Warehouse.builder().settings(options).embedded(home).close();
      for (Map.Entry<String, List<String>> outcome : outcomes.entrySet()) {
        assertIsPlain(
            stores,
            Location.qualify(root(folder), settings).child(outcome.getKey()),
            outcome.getValue());
      }
    }
  }

  private static void assertIsPlain(FolderStores stores, Location folder, List<String> rows)
      throws IOException {
    FolderStore store = stores.of(folder);
    assertThat(Words.rowsIn(store, folder))
        .as("%s", folder)
        .isEqualTo(rows.equals(MISSING) ? List.of() : rows);
    assertThat(store.children(folder))
        .noneMatch(child -> child.location().name().startsWith(WriteFolders.STAGING));
  }

  private static void keepReading(Words words, Statement statement, AtomicBoolean ended) {
    boolean sawNew = false;
    do {
      try {
        List<String> rows = read(words);
        assertThat(rows)
            .isIn(sawNew ? List.of(statement.after) : List.of(statement.before, statement.after));
        sawNew = rows.equals(statement.after);
      } catch (ForagerException e) {
        // A reader may hold the definition that was replaced, or on HDFS a file that was moved.
        assertThat(statement).as("%s", e).isIn(Statement.REPLACE, Statement.OVERWRITE);
        assertThat(e.code()).as("%s", e).isIn(ErrorCode.CONFLICT, ErrorCode.FILE_UNREADABLE);
      }
    } while (!ended.get());
  }

  private static List<String> read(Words words) {
    try {
      return words.rows();
    } catch (ForagerException e) {
      if (e.code() != ErrorCode.TABLE_NOT_FOUND) {
        throw e;
      }
      return MISSING;
    }
  }
}
