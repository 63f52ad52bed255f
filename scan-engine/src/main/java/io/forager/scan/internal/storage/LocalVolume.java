package io.forager.scan.internal.storage;

import io.forager.catalog.internal.files.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The local disk, through NIO. */
final class LocalVolume implements Volume {
  private static final String SCHEME = "file:";

  static boolean holds(String path) {
    int colon = path.indexOf(":/");
    return colon < 0 || path.indexOf('/') < colon || hasScheme(path);
  }

  @Override
  public Item item(String path) throws IOException {
    try {
      BasicFileAttributes status = Files.readAttributes(toPath(path), BasicFileAttributes.class);
      return new Item(
          new FileEntry(path, status.size(), status.lastModifiedTime().toMillis()),
          status.isDirectory());
    } catch (IOException e) {
      throw explain(path, e);
    }
  }

  @Override
  public boolean exists(String path) {
    return Files.exists(toPath(path));
  }

  @Override
  public List<Item> children(String folder) throws IOException {
    List<Item> children = new ArrayList<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(toPath(folder))) {
      for (Path path : paths) {
        String name = path.getFileName().toString();
        if (!Location.isHidden(name)) {
          children.add(item(Volume.child(folder, name)));
        }
      }
    } catch (IOException e) {
      throw explain(folder, e);
    }
    return children;
  }

  @Override
  public OpenFile open(FileEntry file, String path) throws IOException {
    try {
      return new LocalFile(file, FileChannel.open(toPath(path)));
    } catch (IOException e) {
      throw explain(path, e);
    }
  }

  private static boolean hasScheme(String path) {
    return path.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
  }

  private static Path toPath(String path) {
    if (!hasScheme(path)) {
      return Path.of(path);
    }
    String rest = path.substring(SCHEME.length());
    return Path.of(rest.startsWith("//localhost/") ? rest.substring("//localhost".length()) : rest);
  }

  /** The message of NIO's commonest exceptions is the bare path. */
  private static IOException explain(String path, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return (IOException) new FileNotFoundException(path + " does not exist").initCause(cause);
    }
    return cause instanceof AccessDeniedException
        ? new IOException("Permission denied: " + path, cause)
        : cause;
  }

  /**
   * After a link, {@code ..} leads to the parent of the link's target, which the text does not
   * show.
   */
  static Path resolve(String text) {
    Path path = toPath(text).toAbsolutePath();
    Path resolved = Objects.requireNonNull(path.getRoot());
    for (Path name : path) {
      resolved = resolved.resolve(name);
      if (name.toString().equals("..")) {
        try {
          resolved = resolved.toRealPath();
        } catch (IOException missing) {
          resolved = resolved.normalize();
        }
      }
    }
    return resolved;
  }

  /** The links on the way to some paths, apart from {@code root} and the folders that hold it. */
  static List<String> links(String root, List<String> paths) {
    Path top = toPath(root);
    Set<Path> seen = new HashSet<>();
    List<String> links = new ArrayList<>();
    for (String text : paths) {
      for (Path path = toPath(text);
          path != null && !top.startsWith(path) && seen.add(path);
          path = path.getParent()) {
        if (Files.isSymbolicLink(path)) {
          links.add(path.toString());
        }
      }
    }
    return links;
  }
}
