package io.forager.scan.internal.write;

import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.scan.internal.commit.StagingStream;
import io.forager.scan.internal.commit.Writes;
import io.forager.scan.internal.table.WriteLayout;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Names a table's new files. Hive finds the bucket at a name's start, and Spark before its first
 * dot.
 */
final class TableFiles implements FileTarget {
  private final TableName table;
  private final WriteLayout layout;
  private final PartitionSpelling partitions;
  private final String id;
  private final BiFunction<List<String>, String, StagingStream> files;
  private final AtomicInteger count = new AtomicInteger();

  TableFiles(
      TableName table,
      WriteLayout layout,
      PartitionSpelling partitions,
      String id,
      BiFunction<List<String>, String, StagingStream> files) {
    this.table = table;
    this.layout = layout;
    this.partitions = partitions;
    this.id = id;
    this.files = files;
  }

  @Override
  public List<String> partition(List<@Nullable Object> key) {
    return partitions.of(key);
  }

  @Override
  public StagingStream create(Destination destination) {
    int number = count.getAndIncrement();
    String name;
    if (destination.bucket() < 0) {
      name = String.format(Locale.ROOT, "part-%05d-%s", number, id);
    } else if (layout.sparkSource()) {
      name = String.format(Locale.ROOT, "part-%05d-%s_%05d.c000", number, id, destination.bucket());
    } else {
      name = String.format(Locale.ROOT, "%06d_0.%s-%d", destination.bucket(), id, number);
    }
    return files.apply(destination.partition(), name + layout.format().extension());
  }

  @Override
  public ForagerException failure(IOException cause) {
    return Writes.unwritable("table " + table, cause);
  }
}
