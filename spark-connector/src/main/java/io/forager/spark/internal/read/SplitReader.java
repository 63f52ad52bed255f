package io.forager.spark.internal.read;

import io.forager.catalog.Field;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.vector.Batch;
import io.forager.spark.internal.ExecutorEngine;
import io.forager.spark.internal.vector.SparkColumn;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Runs one task's splits on an executor. */
final class SplitReader implements PartitionReader<ColumnarBatch> {
  record Factory(ExecutorEngine engine, ScanRequest request) implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition task) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
      Tasks.Task own = (Tasks.Task) task;
      own.tokens().install();
      return new SplitReader(new SplitScan(engine, request, own.splits()));
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      throw new UnsupportedOperationException("Forager gives columns, not rows");
    }
  }

  private final BatchStream batches;
  private final SparkColumn[] columns;
  private final ColumnarBatch shown;
  private long wanted;

  private SplitReader(SplitScan scan) {
    ScanRequest request = scan.request();
    List<Field> outputs = request.outputs();
    StructField[] wantedAs = request.outputSchema().fields();
    columns = new SparkColumn[outputs.size()];
    Arrays.setAll(columns, i -> SparkColumn.of(outputs.get(i).type(), wantedAs[i].dataType()));
    shown = new ColumnarBatch(columns);
    wanted = request.limit();
    batches = InstantStream.of(scan);
  }

  @Override
  public boolean next() {
    Batch batch = wanted > 0 ? batches.next() : null;
    if (batch == null) {
      return false;
    }
    int rows = (int) Math.min(wanted, batch.size());
    wanted -= rows;
    for (int i = 0; i < columns.length; i++) {
      columns[i].show(batch.column(i), rows);
    }
    shown.setNumRows(rows);
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return shown;
  }

  @Override
  public void close() {
    batches.close();
  }
}
