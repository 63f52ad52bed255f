package io.forager.scan.internal.read;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.pipeline.Progress;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.Skipping;
import io.forager.scan.internal.prune.FieldUses;
import io.forager.scan.internal.storage.FileStores;
import io.forager.scan.internal.table.Buckets;
import io.forager.scan.internal.table.DataFiles;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.FileSplit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs scans. */
public final class Scans {
  private static final long SMALLEST_MORSEL_BYTES = 2L << 20;
  private static final long LARGEST_MORSEL_BYTES = 64L << 20;

  /** Enough that threads finish at about the same time. */
  private static final int MORSELS_PER_THREAD = 6;

  /** Each morsel opens its file, and fetches indexes and dictionaries, all over again. */
  private static final int REMOTE_MORSELS_PER_THREAD = 2;

  private final DataFiles files;
  private final BufferPool buffers;
  private final BucketPruner buckets;
  private final boolean prunes;

  /** With {@code prunes} false, only partitions and whole columns are skipped. */
  public Scans(DataFiles files, long keptBufferBytes, boolean prunes) {
    this.files = files;
    this.prunes = prunes;
    buffers = new BufferPool(keptBufferBytes);
    buckets = new BucketPruner(files, buffers);
  }

  public Flow scan(
      Execution execution,
      Plan.Scan scan,
      FieldUses uses,
      Map<Integer, ValueDemand> demands,
      Progress progress,
      @Nullable Skipping skipping) {
    FileSource source = (FileSource) scan.source();
    List<FileSplit> listed = source.files(scan.filters());
    if (skipping != null) {
      listed.forEach(
          split -> skipping.listed(split.folder().partitionValues(), split.file().path()));
    }
    List<FileSplit> whole = inWantedBuckets(execution, source, listed, scan.filters());
    boolean isLocal = whole.isEmpty() || FileStores.isLocal(whole.get(0).file().path());
    int morselsPerThread = isLocal ? MORSELS_PER_THREAD : REMOTE_MORSELS_PER_THREAD;
    long share =
        whole.stream().mapToLong(FileSplit::bytes).sum()
            / ((long) morselsPerThread * execution.parallelism());
    List<FileSplit> splits =
        new ArrayList<>(
            FileSplit.cut(
                whole, Math.max(SMALLEST_MORSEL_BYTES, Math.min(LARGEST_MORSEL_BYTES, share))));
    if (!demands.isEmpty() && demands.size() == scan.columns().size()) {
      // Order is free here, and the extremes of ids and times lie at the table's two ends.
      Collections.rotate(splits, 1);
    }
    splits.forEach(split -> progress.found().addAndGet(split.bytes()));
    List<Expr> filters =
        scan.filters().stream().filter(filter -> !source.decidesByPartition(filter)).toList();
    ScanSpec spec =
        ScanSpec.of(source, scan.columns(), filters, column -> uses.of(source, column), prunes);
    return Flow.of(
        scan.types(),
        new Pipeline(
            splits.size(),
            () ->
                new ScanOperator(
                    execution,
                    spec,
                    splits,
                    new SplitCursor(spec, files, buffers, execution.zone(), progress, skipping),
                    prunes ? demands : Map.of())));
  }

  public List<FileSplit> inWantedBuckets(
      Execution execution, FileSource source, List<FileSplit> listed, List<Expr> filters) {
    return prunes ? buckets.keep(execution, source, listed, filters) : listed;
  }

  public List<Buckets.Claim> provenBuckets(
      Execution execution, FileSource source, List<FileSplit> listed) {
    return prunes ? buckets.provenClaims(execution, source, listed) : List.of();
  }
}
