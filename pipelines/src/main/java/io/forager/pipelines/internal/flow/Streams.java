package io.forager.pipelines.internal.flow;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.Dataset;
import io.forager.pipelines.internal.flow.Checkpoint.Position;
import io.forager.pipelines.internal.flow.Checkpoint.Stamp;
import io.forager.scan.internal.commit.TableWrite;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.storage.FileStores;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.FileSplit;
import io.forager.scan.internal.table.PathFiles;
import io.forager.scan.internal.table.PathTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sources that a streaming table reads, each listed once in a round, and their new files. */
final class Streams {
  private static final String PREFIX = "STREAM ";
  private static final String ADVICE =
      ". A streaming table can only add rows: run a full refresh (REFRESH ... FULL), or use a materialized view";

  /** A source as it was listed. */
  private record Listed(List<FileEntry> files, List<Field> columns, boolean mayLoseFiles) {}

  private final Checkpoint checkpoint;
  private final List<String> uses = new ArrayList<>();
  private final Map<String, Listed> listed = new LinkedHashMap<>();
  private final Map<Object, FileSource> news = new HashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  Streams(Checkpoint checkpoint) {
    this.checkpoint = checkpoint;
  }

  /** The names of the streams that the last binding read, once for each use. */
  List<String> uses() {
    return uses;
  }

  /** Notes a stream of a table, and returns its name. */
  String use(TableName table, Dataset.@Nullable Kind kind) {
    if (kind == Dataset.Kind.MATERIALIZED_VIEW) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          "Cannot stream from "
              + table
              + ": a materialized view's rows are replaced, not added to");
    }
    return use(table.toString());
  }

  private String use(String source) {
    uses.add(PREFIX + source);
    return PREFIX + source;
  }

  FileSource ofTable(String name, TableName table, FileSource whole) {
    return news.computeIfAbsent(
        table,
        key -> {
          List<FileSplit> splits = whole.files(List.of());
          if (splits.stream().anyMatch(split -> split.folder().layout().acid() != null)) {
            throw new ForagerException(
                ErrorCode.UNSUPPORTED,
                "Cannot stream from " + table + ": the rows of an ACID table change in place");
          }
          listed.put(
              name, new Listed(splits.stream().map(FileSplit::file).toList(), List.of(), false));
          return whole.narrowed(
              name, splits.stream().filter(split -> isNew(name, split.file())).toList());
        });
  }

  FileSource ofPath(PathTable.Request request, PathFiles files) {
    // However the folder is spelled, it is one stream.
    String name =
        use(
            FileStores.absolute(request.location())
                .replaceFirst("^file:/+", "/")
                .replaceFirst("(?<=.)/+$", ""));
    return news.computeIfAbsent(
        request,
        key -> {
          if (listed.containsKey(name)) {
            throw new ForagerException(
                ErrorCode.UNSUPPORTED,
                "A query cannot stream " + request.location() + " with two sets of options");
          }
          FileSource source = files.some(name, file -> isNew(name, file), position(name).columns());
          listed.put(name, new Listed(files.entries(), source.columns(), true));
          return source;
        });
  }

  private Position position(String name) {
    return checkpoint.streams().getOrDefault(name, Position.START);
  }

  private boolean isNew(String name, FileEntry file) {
    return !position(name).files().containsKey(file.path());
  }

  /**
   * Fails if rows that were taken have changed. A folder may be cleared of files that were read.
   */
  void requireIntact() {
    listed.forEach(
        (name, source) -> {
          String what = "The source " + name.substring(PREFIX.length());
          Map<String, Stamp> taken = position(name).files();
          Set<String> gone = new HashSet<>(taken.keySet());
          for (FileEntry file : source.files) {
            Stamp stamp = taken.get(file.path());
            if (stamp != null && !stamp.matches(file)) {
              throw rewritten(
                  what + " was rewritten: " + file.path() + " has changed since it was read");
            }
            gone.remove(file.path());
          }
          if (!gone.isEmpty() && !source.mayLoseFiles) {
            throw rewritten(
                what + " was rewritten: " + Collections.min(gone) + " is gone since it was read");
          }
          if (!gone.isEmpty() && source.files.stream().anyMatch(file -> isNew(name, file))) {
            warnings.add(
                what
                    + " has lost "
                    + Flow.count(gone.size(), "file")
                    + " that this table has read. If new files hold those rows again, run a full refresh");
          }
        });
  }

  private static ForagerException rewritten(String how) {
    return new ForagerException(ErrorCode.INVALID_OPERATION, how + ADVICE);
  }

  /**
   * Null if no source has a new file, and the table neither starts {@code afresh} nor is {@code
   * reset}.
   */
  Flow.@Nullable Work work(boolean afresh, boolean reset) {
    long count =
        listed.entrySet().stream()
            .mapToLong(
                source ->
                    source.getValue().files.stream()
                        .filter(file -> isNew(source.getKey(), file))
                        .count())
            .sum();
    if (count == 0 && !afresh && !reset) {
      return null;
    }
    Map<String, Position> positions = new HashMap<>(checkpoint.streams());
    listed.forEach(
        (name, source) -> {
          Map<String, Stamp> files = new LinkedHashMap<>(position(name).files());
          source.files.forEach(file -> files.put(file.path(), Stamp.of(file)));
          positions.put(name, new Position(source.columns, files));
        });
    return new Flow.Work(
        afresh
            ? "is filled from " + Flow.count(count, "file")
            : "takes " + Flow.count(count, "new file"),
        count,
        afresh ? TableWrite::overwriteAll : TableWrite::append,
        new Checkpoint(Map.of(), positions));
  }

  Set<String> warnings() {
    return warnings;
  }
}
