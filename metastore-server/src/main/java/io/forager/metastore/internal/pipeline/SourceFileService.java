package io.forager.metastore.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.store.SourceFileRows;
import java.io.File;
import java.util.List;

/** Keeps users' SQL files. */
public final class SourceFileService implements SourceFiles {
  private static final int MAX_CHARACTERS = 4 << 20;

  private final Requester requester;

  public SourceFileService(Requester requester) {
    this.requester = requester;
  }

  @Override
  public void put(String given, String text, boolean overwrite) {
    String path = SourceFolders.normalize(given);
    if (text.length() > MAX_CHARACTERS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A source file holds at most " + MAX_CHARACTERS + " characters");
    }
    requester.change(
        transaction -> {
          new SourceFolders(transaction).requireWrite("PUT_SOURCE_FILE", path);
          SourceFileRows files = new SourceFileRows(transaction);
          if (path.isEmpty() || !files.below(path).isEmpty()) {
            throw Failures.duplicate("Folder " + given);
          }
          if (!overwrite && files.find(path).isPresent()) {
            throw Failures.duplicate("File " + path);
          }
          files.put(path, text);
          SourceCopies.follow(transaction, new File(path, text, transaction.millis()));
        });
    requester.metastore().updates().wake();
  }

  @Override
  public File get(String given) {
    String path = SourceFolders.normalize(given);
    return requester.read(
        transaction -> {
          new SourceFolders(transaction).requireRead(path);
          return new SourceFileRows(transaction).find(path).orElseThrow(() -> missing(path));
        });
  }

  @Override
  public List<File> list(String folder) {
    return requester.read(
        transaction -> new SourceFolders(transaction).below(SourceFolders.normalize(folder)));
  }

  @Override
  public void delete(String given, boolean recursive) {
    String path = SourceFolders.normalize(given);
    requester.change(
        transaction -> {
          new SourceFolders(transaction).requireWrite("DELETE_SOURCE_FILE", path);
          SourceFileRows files = new SourceFileRows(transaction);
          List<File> below = files.below(path);
          if (below.isEmpty() && files.find(path).isEmpty()) {
            throw missing(path);
          }
          if (!below.isEmpty() && !recursive) {
            throw new ForagerException(
                ErrorCode.INVALID_OPERATION, "Folder " + given + " is not empty");
          }
          files.delete(path);
          below.forEach(file -> files.delete(file.path()));
        });
  }

  private static ForagerException missing(String path) {
    return new ForagerException(ErrorCode.OBJECT_NOT_FOUND, "There is no source file " + path);
  }
}
