package io.forager.scan.internal.read;

import io.forager.catalog.Field;
import io.forager.scan.internal.format.Buffers;
import io.forager.scan.internal.format.ColumnRequest;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.RowCursor;
import io.forager.scan.internal.function.ScalarFunction.Kernel;
import io.forager.scan.internal.pipeline.Progress;
import io.forager.scan.internal.plan.Skipping;
import io.forager.scan.internal.storage.OpenFile;
import io.forager.scan.internal.table.DataFiles;
import io.forager.scan.internal.table.FileColumns;
import io.forager.scan.internal.table.FileSplit;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows one split after another as windows of a scan's slots. Its errors name the file. */
final class SplitCursor implements AutoCloseable {
  private final ScanSpec spec;
  private final DataFiles files;
  private final BufferPool pool;
  private final Buffers buffers;
  private final ZoneId zone;

  /** For each slot, its request, or -1 if it is a partition column or missing from the file. */
  private final int[] requestOf;

  private final boolean[] sharesBounds;
  private final Vector[] constants;
  private final List<ColumnRequest> requests = new ArrayList<>();
  private final List<Kernel> conversions = new ArrayList<>();
  private @Nullable List<Field> fileColumns;
  private final Progress progress;
  private final @Nullable Skipping skipping;
  private long bytes;
  private String path = "";
  private @Nullable OpenFile open;
  private @Nullable RowCursor cursor;

  SplitCursor(
      ScanSpec spec,
      DataFiles files,
      BufferPool pool,
      ZoneId zone,
      Progress progress,
      @Nullable Skipping skipping) {
    this.progress = progress;
    this.skipping = skipping;
    this.spec = spec;
    this.files = files;
    this.pool = pool;
    this.zone = zone;
    buffers = pool.take();
    requestOf = new int[spec.columns().size()];
    sharesBounds = new boolean[requestOf.length];
    constants = new Vector[requestOf.length];
  }

  void start(FileSplit split) {
    endSplit();
    // Opening costs a call to the NameNode, so a file stays open for its next split.
    if (open != null && !open.entry().equals(split.file())) {
      closeFile();
    }
    path = split.file().path();
    bytes = split.bytes();
    try {
      if (open == null) {
        open = files.store().open(split.file());
      }
      DataFile file = files.describe(open, split.folder().layout(), zone);
      if (skipping != null) {
        skipping.opened(path, file.groupCount());
      }
      if (!file.columns().equals(fileColumns)) {
        matchColumns(new FileColumns(file.columns()));
      }
      for (int slot = 0; slot < requestOf.length; slot++) {
        int key = spec.columns().get(slot) - spec.source().dataColumns();
        if (requestOf[slot] < 0) {
          constants[slot] =
              Values.constant(
                  spec.field(slot).type(),
                  key < 0 ? null : split.folder().partitionValues().get(key));
        }
      }
      cursor = file.read(open, split.part(), requests, buffers);
    } catch (IOException | RuntimeException e) {
      throw DataFiles.unreadable(path, e);
    }
  }

  /** The rows of the next window; 0 at the end of the split. */
  int nextWindow() {
    try {
      int rows = cursor == null ? 0 : cursor.nextWindow();
      if (rows == 0) {
        endSplit();
      } else if (skipping != null) {
        skipping.read(path, Objects.requireNonNull(cursor).group(), rows);
      }
      return rows;
    } catch (IOException | RuntimeException e) {
      throw DataFiles.unreadable(path, e);
    }
  }

  /** A slot's values at some rows of the window. Called at most once for a slot and window. */
  Vector read(int slot, int[] rows, int count) {
    int request = requestOf[slot];
    if (request < 0) {
      return constants[slot];
    }
    try {
      Vector stored =
          Objects.requireNonNull(cursor).read(request, rows == Rows.all() ? null : rows, count);
      return conversions.get(request).apply(new Vector[] {stored}, count);
    } catch (IOException | RuntimeException e) {
      throw DataFiles.unreadable(path, e);
    }
  }

  /** False if the file's statistics prove that the window has no value of a slot in demand. */
  boolean mayMeet(int slot, ValueDemand demand) {
    int request = requestOf[slot];
    if (request < 0 || !sharesBounds[slot]) {
      return true;
    }
    try {
      return Objects.requireNonNull(cursor).mayHold(request, demand::admits);
    } catch (IOException | RuntimeException e) {
      throw DataFiles.unreadable(path, e);
    }
  }

  @Override
  public void close() {
    try {
      endSplit();
    } finally {
      closeFile();
    }
    pool.give(buffers);
  }

  private void matchColumns(FileColumns columns) {
    requests.clear();
    conversions.clear();
    for (int slot = 0; slot < requestOf.length; slot++) {
      int position = spec.columns().get(slot);
      Field field = spec.field(slot);
      int index = position < spec.source().dataColumns() ? columns.indexOf(field, position) : -1;
      requestOf[slot] = index < 0 ? -1 : requests.size();
      if (index >= 0) {
        Field stored = columns.fields().get(index);
        sharesBounds[slot] = FileColumns.sharesBounds(stored.type(), field.type());
        conversions.add(Conversions.forColumn(field.name(), stored.type(), field.type(), zone));
        requests.add(
            new ColumnRequest(
                index, SlotFilter.of(spec, slot, stored.type(), zone), spec.use(slot)));
      }
    }
    fileColumns = columns.fields();
  }

  private void endSplit() {
    progress.done().addAndGet(bytes);
    bytes = 0;
    try (RowCursor rows = cursor) {
      cursor = null;
    }
  }

  private void closeFile() {
    try (OpenFile file = open) {
      open = null;
    } catch (IOException e) {
      throw DataFiles.unreadable(path, e);
    }
  }
}
