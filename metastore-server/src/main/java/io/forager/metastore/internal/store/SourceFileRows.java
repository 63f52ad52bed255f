package io.forager.metastore.internal.store;

import io.forager.catalog.pipeline.SourceFiles;
import java.util.List;
import java.util.Optional;

/** The files that users keep their SQL in. */
public final class SourceFileRows {
  private final Transaction transaction;

  public SourceFileRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public Optional<SourceFiles.File> find(String path) {
    return transaction
        .sql()
        .query(
            "SELECT content, modified_millis FROM forager_source_files WHERE path = ?",
            row ->
                new SourceFiles.File(
                    path, Json.read(row.getString(1), String.class), row.getLong(2)),
            path)
        .stream()
        .findFirst();
  }

  /** The files below a folder, whose path has no closing slash, in order and without their text. */
  public List<SourceFiles.File> below(String folder) {
    return transaction
        .sql()
        .query(
            "SELECT path, modified_millis FROM forager_source_files WHERE path > ? AND path < ? ORDER BY path",
            row -> new SourceFiles.File(row.getString(1), "", row.getLong(2)),
            folder + '/',
            folder + (char) ('/' + 1));
  }

  public void put(String path, String text) {
    delete(path);
    transaction
        .changing()
        .update(
            "INSERT INTO forager_source_files (path, modified_millis, content) VALUES (?, ?, ?)",
            path,
            transaction.millis(),
            Json.write(text));
  }

  public void delete(String path) {
    transaction.changing().update("DELETE FROM forager_source_files WHERE path = ?", path);
  }
}
