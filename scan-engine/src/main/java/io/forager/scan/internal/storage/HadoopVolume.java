package io.forager.scan.internal.storage;

import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_LENGTH;
import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY;
import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY_RANDOM;

import io.forager.catalog.internal.Identity;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.files.HadoopFileSystems;
import io.forager.catalog.internal.files.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.functional.FutureIO;

/** Every file system that Hadoop knows. */
final class HadoopVolume implements Volume {
  /** A read costs a round trip, in which about this many bytes could have come. */
  private static final int READ_SIZE = 2 * 1024 * 1024;

  private final HadoopFileSystems fileSystems;

  HadoopVolume(Settings settings) throws IOException {

    fileSystems = new HadoopFileSystems(settings);
  }

  @Override
  public Item item(String location) throws IOException {
    return toItem(location, call(location, FileSystem::getFileStatus));
  }

  @Override
  public boolean exists(String location) throws IOException {
    return call(
        location,
        (fileSystem, path) -> {
          try {
            return fileSystem.exists(path);
          } catch (AccessControlException | ParentNotDirectoryException e) {
            return false;
          }
        });
  }

  @Override
  public List<Item> children(String folder) throws IOException {
    return children(folder, call(folder, FileSystem::listStatus));
  }

  /** One call tells, since a file is listed as itself. */
  @Override
  public List<Item> contents(String path) throws IOException {
    FileStatus[] listed = call(path, FileSystem::listStatus);
    boolean mayBeItself =
        listed.length == 1 && listed[0].getPath().getName().equals(new Path(path).getName());
    return mayBeItself ? Volume.super.contents(path) : children(path, listed);
  }

  private List<Item> children(String folder, FileStatus[] listed) throws IOException {
    List<Item> children = new ArrayList<>();
    for (FileStatus status : listed) {
      String name = status.getPath().getName();
      if (!Location.isHidden(name)) {
        String child = Volume.child(folder, name);
        // A mount point of viewfs is listed as a link.
        children.add(status.isSymlink() ? item(child) : toItem(child, status));
      }
    }
    return children;
  }

  @Override
  public OpenFile open(FileEntry file, String location) throws IOException {
    FSDataInputStream stream =
        call(
            location,
            (fileSystem, path) ->
                FutureIO.awaitFuture(
                    fileSystem
                        .openFile(path)
                        .opt(FS_OPTION_OPENFILE_READ_POLICY, FS_OPTION_OPENFILE_READ_POLICY_RANDOM)
                        // As text, since Spark 3.5 brings a Hadoop that has no optLong.
                        .opt(FS_OPTION_OPENFILE_LENGTH, Long.toString(file.length()))
                        .build()));
    return new HadoopFile(file, stream, fileSystems.identity());
  }

  List<String> hosts(String location, long position) throws IOException {
    if (!location.startsWith("hdfs:") && !location.startsWith("viewfs:")) {
      return List.of();
    }
    try {
      BlockLocation[] blocks =
          call(location, (fileSystem, path) -> fileSystem.getFileBlockLocations(path, position, 1));
      return blocks.length == 0 ? List.of() : List.of(blocks[0].getHosts());
    } catch (FileNotFoundException movedByACommit) {
      return List.of();
    }
  }

  void close() {
    fileSystems.close();
  }

  private <T> T call(String location, HadoopFileSystems.Call<T> call) throws IOException {
    return fileSystems.call(location, call);
  }

  private static Item toItem(String path, FileStatus status) {
    return new Item(
        new FileEntry(path, status.getLen(), status.getModificationTime()), status.isDirectory());
  }

  private record HadoopFile(FileEntry entry, FSDataInputStream stream, Identity identity)
      implements OpenFile {
    @Override
    public void read(long position, byte[] target, int offset, int length) throws IOException {
      // A slow reader may outlast its ticket, and a read may have to ask the NameNode again.
      identity.renew();
      stream.readFully(position, target, offset, length);
    }

    @Override
    public int efficientReadSize() {
      return READ_SIZE;
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }
}
