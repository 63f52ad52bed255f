package io.forager.scan.internal.storage;

import java.io.IOException;
import java.util.List;

/** The few calls that a kind of file system must answer. */
interface Volume {
  /** A file or folder. A folder's length and time mean nothing. */
  record Item(FileEntry entry, boolean isFolder) {}

  /** Throws {@link java.io.FileNotFoundException} if nothing is at {@code path}. */
  Item item(String path) throws IOException;

  /** False also if a folder on the way is closed to the caller, or is a file. */
  boolean exists(String path) throws IOException;

  /** What is directly in a folder and not hidden, each named by {@link #child}. */
  List<Item> children(String folder) throws IOException;

  /** The {@link #children} of a folder, or the file itself. Throws as {@link #item} does. */
  default List<Item> contents(String path) throws IOException {
    Item item = item(path);
    return item.isFolder() ? Listing.childrenOf(this, path) : List.of(item);
  }

  /** Opens a file, which is now at {@code path}. */
  OpenFile open(FileEntry file, String path) throws IOException;

  static String child(String folder, String name) {
    return folder.endsWith("/") ? folder + name : folder + "/" + name;
  }
}
