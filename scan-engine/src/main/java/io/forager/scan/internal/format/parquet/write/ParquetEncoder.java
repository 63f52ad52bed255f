package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.format.CountedStream;
import io.forager.scan.internal.format.FileEncoder;
import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** One Parquet file: row groups, then page indexes, then the footer. */
final class ParquetEncoder implements FileEncoder {
  private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

  /** Hive converts timestamps to the writer's zone only if this starts with "parquet-mr". */
  private static final String CREATED_BY = "parquet-mr-forager version 1.0.0 (build n/a)";

  private final WritableParquet format;
  private final FileSchema schema;
  private final CountedStream out;
  private final long groupBytes;
  private final PageCompressor compressor;
  private final List<ChunkWriter> chunks = new ArrayList<>();
  private final Shredder shredder = new Shredder(chunks);
  private final List<RowGroup> groups = new ArrayList<>();
  private final List<ChunkWriter.Written> written = new ArrayList<>();
  private long groupRows;

  ParquetEncoder(WritableParquet format, OutputStream stream, long groupBytes) throws IOException {
    this.format = format;
    this.groupBytes = groupBytes;
    schema = new FileSchema(format);
    compressor = new PageCompressor(format.codec);
    out = new CountedStream(stream);
    out.write(MAGIC);
  }

  @Override
  public void write(Batch batch) throws IOException {
    if (chunks.isEmpty()) {
      schema.leaves.forEach(leaf -> chunks.add(new ChunkWriter(format, leaf, compressor)));
    }
    shredder.write(format.options.columns(), batch);
    groupRows += batch.size();
    long held = 0;
    for (ChunkWriter chunk : chunks) {
      held += chunk.sizeInBytes();
    }
    if (groupRows >= format.groupRows || held >= groupBytes) {
      endGroup();
    }
  }

  @Override
  public void finish() throws IOException {
    if (groupRows > 0) {
      endGroup();
    }
    writeIndexes();
    long rows = groups.stream().mapToLong(group -> group.num_rows).sum();
    FileMetaData footer =
        new FileMetaData(1, schema.elements, rows, groups).setCreated_by(CREATED_BY);
    format
        .calendarKeys()
        .forEach((key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    footer.setColumn_orders(
        Collections.nCopies(schema.leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    ByteSink tail = new ByteSink();
    Util.writeFileMetaData(footer, tail);
    tail.writeLittleEndian(tail.size(), Integer.BYTES);
    tail.write(MAGIC);
    tail.drainTo(out);
  }

  @Override
  public void close() {
    compressor.close();
  }

  private void endGroup() throws IOException {
    RowGroup group = new RowGroup(new ArrayList<>(), 0, groupRows).setFile_offset(out.position());
    for (ChunkWriter chunk : chunks) {
      ChunkWriter.Written done = chunk.writeTo(out);
      written.add(done);
      group.addToColumns(done.chunk());
      group.total_byte_size += done.chunk().meta_data.total_uncompressed_size;
    }
    group.setTotal_compressed_size(out.position() - group.file_offset);
    for (int i = 0; i < chunks.size(); i++) {
      chunks.get(i).writeBloomFilter(out, group.columns.get(i).meta_data);
    }
    groups.add(group);
    chunks.clear();
    groupRows = 0;
  }

  private void writeIndexes() throws IOException {
    ByteSink indexes = new ByteSink();
    for (ChunkWriter.Written each : written) {
      if (each.bounds() != null) {
        int start = indexes.size();
        Util.writeColumnIndex(each.bounds(), indexes);
        each.chunk()
            .setColumn_index_offset(out.position() + start)
            .setColumn_index_length(indexes.size() - start);
      }
    }
    for (ChunkWriter.Written each : written) {
      int start = indexes.size();
      Util.writeOffsetIndex(each.offsets(), indexes);
      each.chunk()
          .setOffset_index_offset(out.position() + start)
          .setOffset_index_length(indexes.size() - start);
    }
    indexes.drainTo(out);
  }
}
