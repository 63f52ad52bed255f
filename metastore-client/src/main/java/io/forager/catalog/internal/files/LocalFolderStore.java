package io.forager.catalog.internal.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Local folders through NIO: without its native library, Hadoop starts a process for each one. */
public final class LocalFolderStore implements FolderStore {
  private static final Logger LOG = LoggerFactory.getLogger(LocalFolderStore.class);
  private static final String MODE = "unix:mode";
  private static final String DEVICE = "unix:dev";
  private static final String GROUP = "unix:gid";
  private static final int PERMISSION_BITS = 07777;

  @Override
  public boolean exists(Location location) {
    return Files.exists(location.toLocalPath());
  }

  @Override
  public List<Location> make(Location folder, @Nullable Location model) throws IOException {
    Path path = folder.toLocalPath();
    // java.io.File reports a missing path without the cost of an exception.
    if (path.toFile().isDirectory()) {
      return new ArrayList<>();
    }
    List<Location> made = make(folder.parent(), model);
    try {
      Files.createDirectory(path);
    } catch (FileAlreadyExistsException e) {
      if (Files.isDirectory(path)) {
        return made;
      }
      throw new IOException(path + " is a file, not a folder", e);
    }
    made.add(folder);
    if (model != null && model.contains(folder) && !model.equals(folder)) {
      copyPermissions(model.toLocalPath(), path);
    }
    return made;
  }

  private static void copyPermissions(Path model, Path folder) throws IOException {
    if (!model.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return;
    }
    Map<String, Object> wanted = Files.readAttributes(model, "unix:mode,gid");
    Map<String, Object> present = Files.readAttributes(folder, "unix:mode,gid");
    if (!wanted.equals(present)) {
      try {
        Files.setAttribute(folder, GROUP, wanted.get("gid"));
      } catch (IOException e) {
        LOG.warn("Cannot give {} the group of {}: {}", folder, model, e.toString());
      }
      Files.setAttribute(folder, MODE, (int) requireNonNull(wanted.get("mode")) & PERMISSION_BITS);
    }
  }

  @Override
  public void move(Location from, Location to) throws IOException {
    Files.move(from.toLocalPath(), to.toLocalPath());
  }

  @Override
  public void makePrivate(Location folder) throws IOException {
    Path path = folder.toLocalPath();
    if (!make(folder, null).isEmpty()
        && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    }
  }

  @Override
  public void checkWritable(Location folder) throws IOException {
    if (!Files.isWritable(folder.toLocalPath())) {
      throw new AccessDeniedException(folder.path());
    }
  }

  @Override
  public OutputStream create(Location file) throws IOException {
    return new FlushingFile(Files.createFile(file.toLocalPath()));
  }

  @Override
  public long length(Location file) throws IOException {
    return Files.size(file.toLocalPath());
  }

  @Override
  public InputStream open(Location file) throws IOException {
    return Files.newInputStream(file.toLocalPath());
  }

  @Override
  public boolean link(Location file, Location name) {
    try {
      Files.createLink(name.toLocalPath(), file.toLocalPath().toRealPath());
      return true;
    } catch (IOException | UnsupportedOperationException notHere) {
      return false;
    }
  }

  @Override
  public boolean isOnDeviceOf(Location from, Location folder) {
    try {
      return folder.isLocal()
          && Files.getAttribute(from.toLocalPath(), DEVICE)
              .equals(Files.getAttribute(folder.toLocalPath(), DEVICE));
    } catch (IOException | UnsupportedOperationException unknown) {
      return false;
    }
  }

  @Override
  public void sync(Location location) throws IOException {
    try (FileChannel channel = FileChannel.open(location.toLocalPath())) {
      channel.force(true);
    } catch (IOException e) {
      if (Files.isRegularFile(location.toLocalPath())) {
        throw e;
      }
      LOG.debug("This file system cannot sync folder {}", location, e);
    }
  }

  @Override
  public void delete(Location location, boolean purge) throws IOException {
    Path path = location.toLocalPath();
    if (!path.toFile().delete() && Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      deleteTree(path);
    }
  }

  private static void deleteTree(Path root) throws IOException {
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            Files.delete(file);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure)
              throws IOException {
            Files.delete(folder);
            return FileVisitResult.CONTINUE;
          }
        });
  }

  @Override
  public boolean deleteIfEmpty(Location folder) {
    Path path = folder.toLocalPath();
    return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) && path.toFile().delete();
  }

  public static boolean isEmptyFolder(Location folder) {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder.toLocalPath())) {
      return !children.iterator().hasNext();
    } catch (IOException missingOrUnreadable) {
      return false;
    }
  }

  @Override
  public List<Entry> children(Location folder) throws IOException {
    List<Entry> entries = new ArrayList<>();
    if (!exists(folder)) {
      return entries;
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder.toLocalPath())) {
      for (Path child : children) {
        try {
          BasicFileAttributes status =
              Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
          entries.add(
              new Entry(
                  folder.child(child.getFileName().toString()),
                  status.isDirectory(),
                  status.size()));
        } catch (NoSuchFileException e) {
          LOG.debug("{} was moved while its folder was listed", child, e);
        }
      }
    }
    return entries;
  }
}
