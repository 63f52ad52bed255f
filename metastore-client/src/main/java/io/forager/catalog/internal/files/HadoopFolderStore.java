package io.forager.catalog.internal.files;

import io.forager.catalog.internal.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every file system but the local one. */
final class HadoopFolderStore implements FolderStore {
  private static final Logger LOG = LoggerFactory.getLogger(HadoopFolderStore.class);

  private final HadoopFileSystems fileSystems;

  HadoopFolderStore(Settings settings) throws IOException {
    fileSystems = new HadoopFileSystems(settings);
  }

  @Override
  public boolean exists(Location location) throws IOException {
    return call(location, FileSystem::exists);
  }

  @Override
  public List<Location> make(Location folder, @Nullable Location model) throws IOException {
    try {
      if (!call(folder, FileSystem::getFileStatus).isDirectory()) {
        throw new IOException(folder + " is a file, not a folder");
      }
      return new ArrayList<>();
    } catch (FileNotFoundException missing) {
      boolean inherits = model != null && model.contains(folder) && !model.equals(folder);
      List<Location> made = inherits ? make(folder.parent(), model) : new ArrayList<>();
      if (!this.<Boolean>call(folder, FileSystem::mkdirs)) {
        throw new IOException("the file system refused", missing);
      }
      if (inherits) {
        FileStatus wanted = call(Objects.requireNonNull(model), FileSystem::getFileStatus);
        call(folder, (fileSystem, path) -> copyPermissions(fileSystem, wanted, path));
      }
      made.add(folder);
      return made;
    }
  }

  private static Path copyPermissions(FileSystem fileSystem, FileStatus wanted, Path folder)
      throws IOException {
    FileStatus present = fileSystem.getFileStatus(folder);
    if (!wanted.getPermission().equals(present.getPermission())) {
      fileSystem.setPermission(folder, wanted.getPermission());
    }
    if (!wanted.getGroup().equals(present.getGroup())) {
      try {
        fileSystem.setOwner(folder, null, wanted.getGroup());
      } catch (IOException e) {
        LOG.warn("Cannot give {} the group of {}: {}", folder, wanted.getPath(), e.toString());
      }
    }
    return folder;
  }

  @Override
  public void makePrivate(Location folder) throws IOException {
    call(
        folder,
        (fileSystem, path) ->
            fileSystem.mkdirs(path, new FsPermission(FsAction.ALL, FsAction.NONE, FsAction.NONE)));
  }

  @Override
  public void checkWritable(Location folder) throws IOException {
    call(
        folder,
        (fileSystem, path) -> {
          fileSystem.access(path, FsAction.WRITE);
          return path;
        });
  }

  @Override
  public OutputStream create(Location file) throws IOException {
    return call(file, (fileSystem, path) -> fileSystem.create(path, false));
  }

  @Override
  public long length(Location file) throws IOException {
    return call(file, FileSystem::getFileStatus).getLen();
  }

  @Override
  public InputStream open(Location file) throws IOException {
    return call(file, FileSystem::open);
  }

  @Override
  public boolean link(Location file, Location name) {
    return false;
  }

  @Override
  public void move(Location from, Location to) throws IOException {
    // Hadoop would move the folder into an existing target.
    if (exists(to) || !call(from, (system, path) -> system.rename(path, new Path(to.toString())))) {
      throw new IOException("the file system refused");
    }
  }

  @Override
  public boolean isOnDeviceOf(Location from, Location folder) {
    return from.isOnFileSystemOf(folder);
  }

  @Override
  public void sync(Location location) {}

  @Override
  public void delete(Location location, boolean purge) throws IOException {
    call(
        location,
        (fileSystem, path) ->
            fileSystem.exists(path)
                && (purge || !new Trash(fileSystem, fileSystem.getConf()).moveToTrash(path))
                && fileSystem.delete(path, true));
  }

  @Override
  public boolean deleteIfEmpty(Location folder) throws IOException {
    return call(
        folder,
        (fileSystem, path) ->
            fileSystem.exists(path)
                && !fileSystem.listStatusIterator(path).hasNext()
                && fileSystem.delete(path, false));
  }

  @Override
  public List<Entry> children(Location folder) throws IOException {
    try {
      return Stream.of(this.<FileStatus[]>call(folder, FileSystem::listStatus))
          .map(
              child ->
                  new Entry(
                      folder.child(child.getPath().getName()), child.isDirectory(), child.getLen()))
          .toList();
    } catch (FileNotFoundException missing) {
      return List.of();
    }
  }

  private <T> T call(Location location, HadoopFileSystems.Call<T> call) throws IOException {
    return fileSystems.call(location.toString(), call);
  }

  void close() {
    fileSystems.close();
  }
}
