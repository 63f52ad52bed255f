package io.forager.spark.internal.read;

import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.table.DataFiles;
import io.forager.scan.internal.table.FileSplit;
import io.forager.spark.internal.Connection;
import io.forager.spark.internal.FileTokens;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.HasPartitionKey;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.internal.SQLConf;

/** Packs a scan's files into tasks, by the settings with which Spark packs its own. */
final class Tasks {
  /** Splits for one task, and the hosts that store the largest of them. */
  interface Task extends InputPartition {
    List<FileSplit> splits();

    List<String> hosts();

    FileTokens tokens();

    @Override
    default String[] preferredLocations() {
      return hosts().toArray(String[]::new);
    }
  }

  private record PlainTask(List<FileSplit> splits, List<String> hosts, FileTokens tokens)
      implements Task {}

  private record BucketTask(
      List<FileSplit> splits, List<String> hosts, FileTokens tokens, int bucket)
      implements Task, HasPartitionKey {
    @Override
    public InternalRow partitionKey() {
      return new GenericInternalRow(new Object[] {bucket});
    }
  }

  private final Query query;
  private final List<FileSplit> files;
  private final long openCost = SQLConf.get().filesOpenCostInBytes();
  private final long taskBytes;

  private final FileTokens tokens;

  Tasks(Query query, Connection connection, List<FileSplit> files) {
    tokens = connection.tokensFor(files.stream().map(file -> file.folder().location()).distinct());
    this.query = query;
    this.files = files;
    long total = files.stream().mapToLong(file -> file.bytes() + openCost).sum();
    long share =
        Math.max(openCost, total / Math.max(1, connection.spark().defaultParallelism()) + 1);
    taskBytes = Math.min(SQLConf.get().filesMaxPartitionBytes(), share);
  }

  Task empty() {
    return new PlainTask(List.of(), List.of(), tokens);
  }

  List<Task> plain() {
    return place(pack(files), (splits, hosts) -> new PlainTask(splits, hosts, tokens));
  }

  List<Task> byBucket(Map<FileSplit, Integer> buckets) {
    Map<Integer, List<FileSplit>> grouped = new TreeMap<>();
    files.forEach(
        file -> grouped.computeIfAbsent(buckets.get(file), none -> new ArrayList<>()).add(file));
    List<Task> tasks = new ArrayList<>();
    grouped.forEach(
        (bucket, own) ->
            tasks.addAll(
                place(
                    pack(own), (splits, hosts) -> new BucketTask(splits, hosts, tokens, bucket))));
    return tasks;
  }

  private List<List<FileSplit>> pack(List<FileSplit> whole) {
    List<List<FileSplit>> packs = new ArrayList<>();
    long filled = taskBytes;
    for (FileSplit split : FileSplit.cut(whole, taskBytes)) {
      if (filled + split.bytes() / 2 >= taskBytes) {
        packs.add(new ArrayList<>());
        filled = 0;
      }
      packs.get(packs.size() - 1).add(split);
      filled += split.bytes() + openCost;
    }
    return packs;
  }

  private List<Task> place(
      List<List<FileSplit>> packs, BiFunction<List<FileSplit>, List<String>, Task> task) {
    return query
        .context()
        .planning()
        .map(packs.size(), i -> task.apply(packs.get(i), hosts(packs.get(i))));
  }

  private List<String> hosts(List<FileSplit> splits) {
    FileSplit largest = Collections.max(splits, Comparator.comparingLong(FileSplit::bytes));
    long middle = largest.bytes() * largest.part().index() + largest.bytes() / 2;
    try {
      return query.files().hosts(largest.file(), middle);
    } catch (IOException e) {
      throw DataFiles.unreadable(largest.file().path(), e);
    }
  }
}
