package io.forager.scan.internal.exec;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.scan.internal.commit.ReadSet;
import io.forager.scan.internal.commit.Writes;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.MemoryBudget;
import io.forager.scan.internal.pipeline.Progress;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.prune.FieldUses;
import io.forager.scan.internal.storage.FileStore;
import io.forager.scan.internal.table.Buckets;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.FileSplit;
import io.forager.scan.internal.table.HiveTable;
import io.forager.scan.internal.table.PathTable;
import io.forager.scan.internal.table.ScanContext;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.RowStore;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;

/** One statement's use of the engine. One thread drives it; any may cancel or close it. */
public final class Query implements AutoCloseable {
  private final Engine engine;
  private final Catalog ownCatalog;
  private final ScanContext context;
  private final MemoryBudget budget;
  private final ReadSet reads;
  private final SharedSteps shared;
  private final Progress progress = new Progress();
  private final List<Run> runs = new CopyOnWriteArrayList<>();

  Query(Engine engine, Catalog catalog, ZoneId zone) {
    this.ownCatalog = catalog;
    this.engine = engine;
    budget = engine.memory.share(engine.queryBytes);
    context = new ScanContext(engine.files, new Execution(engine.workers, budget, zone));
    shared = new SharedSteps(context.planning());
    reads = new ReadSet(context.planning());
  }

  /** A table's rows, if the caller may read them. */
  public FileSource table(Table table) {
    ownCatalog.permissions().read(table.name());
    return table(ownCatalog, table);
  }

  /** The same through a catalog that has been asked already, or only for the columns. */
  public FileSource table(Catalog catalog, Table table) {
    return new HiveTable(context, catalog, table, reads.of(catalog, table));
  }

  public Catalog catalog() {
    return ownCatalog;
  }

  /** Whether the statement failed only because a write overtook it, and has changed nothing. */
  public boolean isWorthRepeating(ForagerException failure) {
    return failure.code() == ErrorCode.CONFLICT && reads.isWorthRepeating();
  }

  public Writes writes() {
    return new Writes(ownCatalog, engine.settings, engine.folders, reads);
  }

  /** The files at a path or glob, as a table. */
  public FileSource path(String format, String location) {
    return PathTable.list(context, ownCatalog.permissions(), PathTable.Request.of(format, location))
        .all();
  }

  public Engine engine() {
    return engine;
  }

  /** The files that a scan with these filters would read. */
  public List<FileSplit> files(FileSource source, List<Expr> filters) {
    return engine.scans.inWantedBuckets(context.planning(), source, source.files(filters), filters);
  }

  /** Each file's bucket, or nothing unless the rows of all of them bear out their names. */
  public List<Buckets.Claim> provenBuckets(FileSource source, List<FileSplit> files) {
    return engine.scans.provenBuckets(context.planning(), source, files);
  }

  /** Does work that a cancel should stop, outside any plan. */
  public <T> T planning(Supplier<T> work) {
    return context.planning().covering(work);
  }

  public Progress progress() {
    return progress;
  }

  public ScanContext context() {
    return context;
  }

  public FolderStores folders() {
    return engine.folders;
  }

  public FileStore files() {
    return engine.files.store();
  }

  /** Starts a plan. Steps that need all of their input, such as a sort, end before this returns. */
  public BatchStream run(Plan plan) {
    return run(plan, false);
  }

  /** Hands a plan's rows to an operator that gives none, and returns what that counted. */
  public long consume(Plan plan, ToLongBiFunction<Execution, Flow> operator) {
    AtomicLong count = new AtomicLong();
    start(
            plan,
            new FieldUses(plan),
            false,
            (execution, rows) -> {
              count.set(operator.applyAsLong(execution, rows));
              return new Flow(List.of(), List.of(), List.of());
            })
        .close();
    return count.get();
  }

  /**
   * With {@code keeps}, the plan's outer aggregations are kept for later plans that repeat them.
   */
  public BatchStream run(Plan plan, boolean keeps) {
    return run(plan, new FieldUses(plan), keeps);
  }

  public BatchStream run(Plan plan, FieldUses uses, boolean keeps) {
    return start(plan, uses, keeps, (execution, rows) -> rows);
  }

  private Run start(
      Plan plan, FieldUses uses, boolean keeps, BiFunction<Execution, Flow, Flow> lastStep) {
    Run run = new Run(new Execution(engine.workers, budget, context.planning().zone()));
    runs.add(run);
    context.planning().check();
    run.start(
        execution ->
            lastStep.apply(
                execution,
                new PlanRunner(execution, engine.scans, uses, progress, shared, new HashMap<>())
                    .flow(shared.mark(plan, keeps))));
    return run;
  }

  /** Runs a plan to its end. Its rows count against the budget until this query is closed. */
  public RowStore store(Plan plan, String purpose) {
    RowStore rows = new RowStore(plan.types(), 0);
    MemoryBudget.Reservation memory = context.planning().reserve(purpose);
    try (BatchStream batches = run(plan)) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        rows.add(batch);
        memory.resize(rows.sizeInBytes());
      }
    }
    return rows;
  }

  public void cancel() {
    context.planning().cancel();
    runs.forEach(Run::cancel);
  }

  @Override
  public void close() {
    cancel();
    runs.forEach(Run::close);
    context.planning().close();
    engine.forget(this);
  }
}
