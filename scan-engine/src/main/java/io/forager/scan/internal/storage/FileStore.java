package io.forager.scan.internal.storage;

import java.io.IOException;
import java.util.List;

/** Where files live. Safe for many threads. */
public interface FileStore extends AutoCloseable {
  /**
   * The data files at any depth below a folder, in path order, or the one file at {@code location}.
   * Empty files, and files and folders below it whose names start with '.' or '_', are left out.
   * Each path starts with {@code location}, as it was spelled.
   *
   * @throws java.io.FileNotFoundException if nothing is at {@code location}
   */
  List<FileEntry> list(String location) throws IOException;

  /**
   * The files and folders, not hidden, that match {@code *}, {@code ?}, {@code [a-z]} and {@code
   * {a,b}} in the names of a path, in order. A path without these stands for itself.
   */
  List<String> expand(String glob) throws IOException;

  /**
   * The folders, not hidden, that lie just {@code depth} levels below {@code location}, in order.
   *
   * @throws java.io.FileNotFoundException if nothing is at {@code location}
   */
  List<String> folders(String location, int depth) throws IOException;

  /** Whether a file or folder, hidden or not, can be seen at {@code path}. */
  boolean exists(String path) throws IOException;

  OpenFile open(FileEntry file) throws IOException;

  /** The machines that store the byte at {@code position}. None unless the file is in HDFS. */
  List<String> hosts(FileEntry file, long position) throws IOException;

  @Override
  void close();
}
