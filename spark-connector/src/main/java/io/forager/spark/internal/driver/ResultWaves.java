package io.forager.spark.internal.driver;

import io.forager.spark.internal.vector.RowVectors;
import io.forager.sql.internal.spark.SparkDriver;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A result, which executors encode and the driver fetches a few partitions at a time. Waves grow
 * while they are small, so that a large result neither fills the driver nor idles the cluster.
 */
final class ResultWaves {
  private static final long WAVE_BYTES = 64L << 20;
  private static final int GROWTH = 4;

  private final Dataset<Row> result;
  private final ZoneId zone;
  private final Deque<SparkDriver.Chunk> fetched = new ArrayDeque<>();
  private @Nullable JavaRDD<SparkDriver.Chunk> chunks;
  private int nextPartition;
  private int wave = GROWTH;

  ResultWaves(Dataset<Row> result, ZoneId zone) {
    this.result = result;
    this.zone = zone;
  }

  SparkDriver.@Nullable Chunk next() {
    if (chunks == null) {
      chunks =
          result
              .queryExecution()
              .toRdd()
              .toJavaRDD()
              .mapPartitions(new Encoder(result.schema(), zone));
    }
    int partitions = chunks.getNumPartitions();
    while (fetched.isEmpty() && nextPartition < partitions) {
      int end = Math.min(partitions, nextPartition + wave);
      Stream.of(chunks.collectPartitions(IntStream.range(nextPartition, end).toArray()))
          .forEach(fetched::addAll);
      nextPartition = end;
      long bytes = 1 + fetched.stream().mapToLong(chunk -> chunk.vectors().length).sum();
      wave = (int) Math.max(1, Math.min((long) wave * GROWTH, wave * WAVE_BYTES / bytes));
    }
    return fetched.poll();
  }

  private record Encoder(StructType schema, ZoneId zone)
      implements FlatMapFunction<Iterator<InternalRow>, SparkDriver.Chunk> {
    @Override
    public Iterator<SparkDriver.Chunk> call(Iterator<InternalRow> rows) {
      List<SparkDriver.Chunk> chunks = new ArrayList<>();
      RowVectors vectors = new RowVectors(schema, column -> zone);
      while (rows.hasNext()) {
        if (vectors.add(rows.next()) || !rows.hasNext()) {
          chunks.add(SparkDriver.Chunk.of(vectors.take()));
        }
      }
      return chunks.iterator();
    }
  }
}
