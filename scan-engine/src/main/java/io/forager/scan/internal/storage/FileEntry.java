package io.forager.scan.internal.storage;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was listed.
 *
 * @param path as Hadoop spells it, such as {@code hdfs://nn/a b/c%3A}: not URI-encoded
 * @param modified milliseconds since the epoch
 * @param stagedPath where it is if its commit has not yet moved it to {@code path}
 */
public record FileEntry(String path, long length, long modified, @Nullable String stagedPath)
    implements Serializable {
  public FileEntry(String path, long length, long modified) {
    this(path, length, modified, null);
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
