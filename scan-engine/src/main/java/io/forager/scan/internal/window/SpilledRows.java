package io.forager.scan.internal.window;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.MemoryBudget;
import io.forager.scan.internal.spill.SpillFile;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One partition on disk, by row number. All blocks but the last are full, and a few are kept. */
final class SpilledRows implements Flow.Resource {
  static final int BLOCK_ROWS = Vector.MAX_ROWS;

  /** Enough for the current rows, and both edges of a few frames. */
  private static final int KEPT_BLOCKS = 8;

  private static final int MOST_BLOCKS = Integer.MAX_VALUE / BLOCK_ROWS;

  final int size;
  private final SpillFile file;
  private final List<SpillFile.Block> blocks;
  private final Map<Integer, FlatVector[]> kept = new LinkedHashMap<>(2 * KEPT_BLOCKS, 1, true);
  private final List<Flow.Resource> derived = new ArrayList<>();
  private int lastBlock = -1;
  private FlatVector[] lastColumns = new FlatVector[0];

  SpilledRows(SpillFile file, List<SpillFile.Block> blocks) {
    if (blocks.size() > MOST_BLOCKS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A window's partition holds at most " + MOST_BLOCKS * BLOCK_ROWS + " rows");
    }
    this.file = file;
    this.blocks = blocks;
    size = blocks.stream().mapToInt(SpillFile.Block::rows).sum();
  }

  int blockCount() {
    return blocks.size();
  }

  int rowsIn(int block) {
    return blocks.get(block).rows();
  }

  /** A block's columns, which never change. */
  FlatVector[] block(int block) {
    if (block != lastBlock) {
      lastBlock = block;
      lastColumns = kept.computeIfAbsent(block, this::read);
      if (kept.size() > KEPT_BLOCKS) {
        kept.remove(kept.keySet().iterator().next());
      }
    }
    return lastColumns;
  }

  /** The columns that hold a row, at {@code row % BLOCK_ROWS}. */
  FlatVector[] around(int row) {
    return block(row / BLOCK_ROWS);
  }

  /** Memory for what is derived from these rows, and is released with them. */
  MemoryBudget.Reservation memory(Execution execution) {
    MemoryBudget.Reservation memory = execution.reserve("a window's aggregate");
    derived.add(memory);
    return memory;
  }

  @Override
  public void release() {
    derived.forEach(Flow.Resource::release);
    file.release();
  }

  private FlatVector[] read(int block) {
    return Arrays.stream(file.read(blocks.get(block)).columns())
        .map(Vector::base)
        .toArray(FlatVector[]::new);
  }
}
