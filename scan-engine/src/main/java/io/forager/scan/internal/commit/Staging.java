package io.forager.scan.internal.commit;

import io.forager.catalog.internal.commit.NewFile;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * A write's hidden folder. It can be sent to other processes, which stage files in it and send back
 * their {@link StagedFile}s; a file that is not handed to the write is never seen.
 */
public record Staging(String tableFolder, String writeId) implements Serializable {
  public Location folder() {
    return WriteFolders.staging(Location.parse(tableFolder), writeId);
  }

  void prepare(FolderStores stores) {
    try {
      Location table = Location.parse(tableFolder);
      stores.of(table).make(folder(), table);
    } catch (IOException e) {
      throw Writes.unwritable(tableFolder, e);
    }
  }

  /** Starts a file, whose name must contain the write's id. */
  public StagingStream create(
      FolderStores stores,
      List<String> partitionValues,
      String name,
      Consumer<StagedFile> whenFinished) {
    Location file = newFile();
    List<String> values = List.copyOf(partitionValues);
    try {
      return new StagingStream(
          stores.of(file).create(file),
          (length, rows) ->
              whenFinished.accept(
                  new StagedFile(values, new NewFile(name, file.name(), length, rows))));
    } catch (IOException e) {
      throw Writes.unwritable(file, e);
    }
  }

  /** Makes staged files survive a loss of power. */
  public void sync(FolderStores stores, List<NewFile> files) throws IOException {
    stores.sync(files.stream().map(file -> folder().child(file.stagedName())).toList());
    stores.sync(List.of(folder()));
  }

  /** It has no extension, which keeps it out of other tools' patterns. */
  Location newFile() {
    return folder().child(WriteFolders.newId());
  }
}
