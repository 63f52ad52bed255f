package io.forager.scan.internal.spill;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Vector;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Batches in a temporary file that only its owner can read. The file is made at the first write,
 * and on Unix has no name from then on, so even a killed process leaves nothing. Safe for many
 * threads.
 */
public final class SpillFile implements Flow.Resource {
  /** Where a batch is. */
  public record Block(long position, int length, int rows) {}

  private final Execution execution;
  private final List<DataType> types;
  private final AtomicLong end = new AtomicLong();
  private @Nullable FileChannel channel;

  private SpillFile(Execution execution, List<DataType> types) {
    this.execution = execution;
    this.types = types;
  }

  public static SpillFile of(Execution execution, List<DataType> types) {
    return execution.own(new SpillFile(execution, types));
  }

  public boolean isEmpty() {
    return end.get() == 0;
  }

  /** Writes {@code rows[from]} up to {@code rows[to]} of some columns. */
  public List<Block> write(FlatVector[] columns, int[] rows, int from, int to) {
    List<Block> blocks = new ArrayList<>();
    for (int start = from; start < to; start += Vector.MAX_ROWS) {
      int[] chosen = Arrays.copyOfRange(rows, start, Math.min(to, start + Vector.MAX_ROWS));
      RowStore batch = new RowStore(types, chosen.length);
      batch.add(columns, chosen, chosen.length);
      blocks.add(write(batch));
    }
    return blocks;
  }

  public Batch read(Block block) {
    ByteBuffer bytes = ByteBuffer.allocate(block.length);
    try {
      while (bytes.hasRemaining()) {
        if (channel().read(bytes, block.position + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return new Batch(VectorCodec.decode(bytes.flip(), types, block.rows), block.rows);
  }

  public Flow flow(List<Block> blocks) {
    return Flow.of(
        types, Pipeline.ofBatches(blocks.size(), () -> index -> read(blocks.get(index))));
  }

  @Override
  public synchronized void release() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Writes at most one batch of rows. */
  public Block write(RowStore batch) {
    execution.check();
    ByteBuffer bytes = VectorCodec.encode(batch.columns(), batch.size());
    Block block = new Block(end.getAndAdd(Math.max(1, bytes.limit())), bytes.limit(), batch.size());
    try {
      while (bytes.hasRemaining()) {
        channel().write(bytes, block.position + bytes.position());
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return block;
  }

  private synchronized FileChannel channel() throws IOException {
    if (channel == null) {
      channel =
          FileChannel.open(
              Files.createTempFile(execution.spillFolder(), "forager-", ".spill"),
              READ,
              WRITE,
              DELETE_ON_CLOSE);
    }
    return channel;
  }

  private ForagerException failure(IOException cause) {
    return new ForagerException(
        ErrorCode.OUT_OF_MEMORY,
        "The query exceeds its memory budget, and cannot spill to "
            + execution.spillFolder()
            + ": "
            + cause,
        cause);
  }
}
