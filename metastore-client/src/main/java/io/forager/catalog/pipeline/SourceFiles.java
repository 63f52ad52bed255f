package io.forager.catalog.pipeline;

import io.forager.catalog.internal.service.Reads;
import java.util.List;

/**
 * The SQL files that pipelines are made from. {@code /Users/NAME} is that principal's own, and
 * {@code /Shared} everyone's. Workspace admins may read and write all. Folders need no making.
 */
public interface SourceFiles {
  /** A file; a listing leaves its text empty. */
  record File(String path, String text, long modifiedMillis) {}

  /** The pipelines that name the file take it up only if the caller may edit their source. */
  void put(String path, String text, boolean overwrite);

  @Reads
  File get(String path);

  /** The files in and below a folder that the caller may read, in path order. */
  @Reads
  List<File> list(String folder);

  /** Pipelines keep their copies until they are saved again. */
  void delete(String path, boolean recursive);
}
