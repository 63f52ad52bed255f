package io.forager.catalog.internal.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the metastore and writers do on a file system. Safe for many threads. */
public interface FolderStore {
  /** A file or folder. A folder's length means nothing. */
  record Entry(Location location, boolean isFolder, long length) {}

  boolean exists(Location location) throws IOException;

  /**
   * Makes a folder and its missing parents, with the permissions and group of {@code model} if
   * there is one.
   *
   * @return the folders that were made, parents first
   */
  List<Location> make(Location folder, @Nullable Location model) throws IOException;

  /** Makes a folder, if it is missing, that only the caller may enter. */
  void makePrivate(Location folder) throws IOException;

  /** Fails unless the caller may add files to the folder, and take them out. */
  void checkWritable(Location folder) throws IOException;

  /** A new file in a folder that exists. */
  OutputStream create(Location file) throws IOException;

  long length(Location file) throws IOException;

  InputStream open(Location file) throws IOException;

  /** Gives a file a second name, and returns false if the file system cannot. */
  boolean link(Location file, Location name);

  /** The target must not exist, and its parent must. */
  void move(Location from, Location to) throws IOException;

  /** Whether {@link #move} can take {@code from} into a folder without copying it. */
  boolean isOnDeviceOf(Location from, Location folder);

  /** Makes a closed file, or the names in a folder, survive a loss of power. */
  void sync(Location location) throws IOException;

  /** Without {@code purge}, uses the file system's trash if it has one. */
  void delete(Location location, boolean purge) throws IOException;

  boolean deleteIfEmpty(Location folder) throws IOException;

  /** Nothing if the folder is missing. A link is not followed. */
  List<Entry> children(Location folder) throws IOException;

  /** The files in and below a folder, less those whose path there has a hidden name. */
  default List<Entry> files(Location folder) throws IOException {
    List<Entry> files = new ArrayList<>();
    for (Entry child : children(folder)) {
      if (!Location.isHidden(child.location().name())) {
        files.addAll(child.isFolder() ? files(child.location()) : List.of(child));
      }
    }
    return files;
  }
}
