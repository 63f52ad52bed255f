package io.forager.sql.internal.spark;

import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.scan.internal.spill.VectorCodec;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a session asks of the Spark driver that it started. One statement runs at a time. */
public interface SparkDriver {
  /** The driver's socket, and the session's, in the folder that they share. */
  String SOCKET = "driver";

  String CATALOG_SOCKET = "catalog";

  /** If set, statements come from others than the process's user, and may run no code of theirs. */
  String CONFINED = "spark.forager.confined";

  /**
   * A statement, with what it needs of the session.
   *
   * @param temporaryViews each after those that it uses
   */
  record Statement(
      String text,
      DatabaseName database,
      Map<String, String> settings,
      List<Table> temporaryViews) {}

  /** A batch of the result, encoded. */
  record Chunk(int rows, byte[] vectors) implements Serializable {
    /** The batch's vectors are flat, and were filled by appending. */
    public static Chunk of(Batch batch) {
      ByteBuffer bytes =
          VectorCodec.encode(
              Arrays.copyOf(batch.columns(), batch.columns().length, FlatVector[].class),
              batch.size());
      byte[] vectors = new byte[bytes.remaining()];
      bytes.get(vectors);
      return new Chunk(batch.size(), vectors);
    }

    Batch decode(List<DataType> types) {
      return new Batch(VectorCodec.decode(ByteBuffer.wrap(vectors), types, rows), rows);
    }
  }

  /** The statement's tasks so far. There are more as each stage starts. */
  record Tasks(int done, int all) {}

  /** Joins the cluster, with these settings of Spark's on top of those that it was started with. */
  void open(Map<String, String> settings);

  /** Gives the result's columns. A statement that writes has ended by then. */
  List<Field> start(Statement statement);

  /** Null after the last. */
  @Nullable Chunk next();

  Tasks tasks();

  /** Fails the jobs that are running now. */
  void cancel();

  void finish();
}
