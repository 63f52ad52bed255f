package io.forager.scan.internal.commit;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.Commits;
import io.forager.catalog.internal.commit.FolderDelta;
import io.forager.catalog.internal.commit.NewFile;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One statement's files for one table. Any thread may stage files; then one commits. Readers see
 * all of them or none, and closing without a commit leaves the table as it was.
 */
public final class TableWrite implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TableWrite.class);
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);

  private enum Mode {
    APPEND,
    OVERWRITE,
    OVERWRITE_ALL
  }

  private enum State {
    OPEN,
    /** The metastore was asked to commit, and its answer is unknown: no file may be deleted. */
    IN_DOUBT,
    ENDED
  }

  private final Commits commits;
  private final FolderStores stores;
  private final ReadSet reads;
  private final Commits.Begun begun;
  private final boolean creates;
  private final Staging staging;
  private final CommitPlan plan;
  private final Heartbeat heartbeat;
  private final Map<String, List<NewFile>> files = new HashMap<>();
  private final Map<String, String> checkpoints = new HashMap<>();
  private final List<Location> sources = new ArrayList<>();
  private boolean adopts;
  private State state = State.OPEN;

  TableWrite(
      Commits commits, FolderStores stores, ReadSet reads, Commits.Begun begun, boolean creates) {
    this.commits = commits;
    this.stores = stores;
    this.reads = reads;
    this.begun = begun;
    this.creates = creates;
    staging = new Staging(Objects.requireNonNull(begun.table().location()), begun.id());
    plan = new CommitPlan(stores, begun);
    heartbeat = new Heartbeat(commits, begun);
  }

  /** What the name of every file must contain. */
  public String id() {
    return begun.id();
  }

  public Table table() {
    return begun.table();
  }

  public Staging staging() {
    return staging;
  }

  /** Starts a file of a partition, or with no values of a table that has none. */
  public StagingStream create(List<String> partitionValues, String fileName) {
    return staging.create(stores, partitionValues, fileName, this::add);
  }

  /** Makes a file that was staged elsewhere part of this write. */
  public synchronized void add(StagedFile file) {
    filesOf(file.partitionValues()).add(file.file());
  }

  /** Takes in a file as it is. The source is deleted, if at all, only after the commit. */
  public void adopt(
      List<String> partitionValues, String source, String fileName, boolean deleteSource) {
    Location from = Location.parse(source.startsWith("/") ? "file:" + source : source);
    Location to = staging.newFile();
    try {
      if (deleteSource && !(from.isLocal() && Files.isSymbolicLink(from.toLocalPath()))) {
        stores.copy(from, to);
      } else {
        stores.copyBytes(from, to);
      }
      add(
          new StagedFile(
              partitionValues, new NewFile(fileName, to.name(), stores.of(to).length(to), -1)));
    } catch (IOException e) {
      throw Writes.unwritable(source + " to " + staging.tableFolder(), e);
    }
    synchronized (this) {
      adopts = true;
      if (deleteSource) {
        sources.add(from);
      }
    }
  }

  /** Has a stream's position committed with the rows. */
  public synchronized void checkpoint(String name, String position) {
    checkpoints.put(name, position);
  }

  public void append() {
    append(List.of());
  }

  /** Commits the files beside those that are there. The partitions named are added if missing. */
  public void append(List<List<String>> partitions) {
    commit(Mode.APPEND, partitions);
  }

  /** Commits the files in place of those of the partitions written, and of the ones named. */
  public void overwrite(List<List<String>> emptiedToo) {
    commit(Mode.OVERWRITE, emptiedToo);
  }

  /** Commits the files in place of all the table's. Its partitions stay, even if empty. */
  public void overwriteAll() {
    commit(Mode.OVERWRITE_ALL, List.of());
  }

  private List<NewFile> filesOf(List<String> values) {
    String name =
        values.isEmpty() && table().partitionKeys().isEmpty()
            ? ""
            : PartitionNames.of(table(), values);
    return files.computeIfAbsent(name, missing -> new ArrayList<>());
  }

  private synchronized void commit(Mode mode, List<List<String>> partitions) {
    if (state != State.OPEN) {
      throw new ForagerException(ErrorCode.INVALID_OPERATION, "The write has ended");
    }
    partitions.forEach(this::filesOf);
    if (mode != Mode.APPEND && table().partitionKeys().isEmpty()) {
      filesOf(List.of());
    }
    CommitRecord commit = null;
    try {
      staging.sync(stores, files.values().stream().flatMap(List::stream).toList());
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (commit == null) {
        commit = commitInTurn(awaitTurn(mode, deadline), mode);
      }
    } catch (IOException e) {
      throw Writes.unwritable("table " + table().name(), e);
    }
    state = State.ENDED;
    reads.noteCommit();
    complete(commit);
  }

  private Commits.Turn awaitTurn(Mode mode, long deadline) throws IOException {
    List<String> names = mode == Mode.OVERWRITE_ALL ? null : List.copyOf(files.keySet());
    for (long pause = FIRST_PAUSE.toNanos(); System.nanoTime() - deadline < 0; pause *= 2) {
      reads.checkCancelled();
      Commits.TurnReply reply = commits.takeTurn(id(), names);
      if (reply.turn() != null) {
        return reply.turn();
      }
      if (reply.abandoned() != null) {
        reply.abandoned().complete(stores);
        commits.finish(reply.abandoned().id());
      } else {
        pause = Math.min(pause, LONGEST_PAUSE.toNanos());
        LockSupport.parkNanos(pause);
      }
    }
    throw new ForagerException(
        ErrorCode.CONFLICT,
        "Other writers kept table %s busy for %d minutes"
            .formatted(table().name(), PATIENCE.toMinutes()));
  }

  private @Nullable CommitRecord commitInTurn(Commits.Turn turn, Mode mode) throws IOException {
    List<FolderDelta> deltas =
        creates
            ? plan.create(files, turn.table() != null)
            : plan.change(turn, files, mode != Mode.APPEND, mode == Mode.OVERWRITE_ALL);
    reads.requireUnchanged(table().name(), plan.replacedFolders());
    try {
      return commits.commit(
          id(), turn.version(), new Commits.Changes(operation(mode), deltas, checkpoints));
    } catch (ForagerException failure) {
      return afterFailedCommit(failure);
    }
  }

  /** The answer may have been lost on its way, so the metastore is asked what became of it. */
  private CommitRecord afterFailedCommit(ForagerException failure) {
    if (failure.code() != ErrorCode.METASTORE_UNREACHABLE
        && failure.code() != ErrorCode.METASTORE_ERROR) {
      throw failure;
    }
    state = State.IN_DOUBT;
    CommitRecord commit;
    try {
      commit = commits.abort(id());
    } catch (ForagerException e) {
      failure.addSuppressed(e);
      throw failure;
    }
    if (commit == null) {
      state = State.OPEN;
      throw failure;
    }
    return commit;
  }

  private String operation(Mode mode) {
    if (adopts) {
      return "LOAD DATA";
    }
    if (mode == Mode.APPEND) {
      return "INSERT";
    }
    return files.values().stream().allMatch(List::isEmpty) ? "TRUNCATE" : "INSERT OVERWRITE";
  }

  /** The statement has succeeded, whatever happens here: readers find the files where they are. */
  private void complete(CommitRecord commit) {
    try {
      commit.complete(stores);
      commits.finish(id());
      if (commit.removesFiles() && Boolean.parseBoolean(table().parameters().get("auto.purge"))) {
        commit.deleteReplaced(stores, true);
      }
    } catch (IOException | ForagerException e) {
      LOG.warn(
          "The write to {} has committed; the metastore or the next writer will move its files: {}",
          table().name(),
          e.toString());
    }
    for (Location source : sources) {
      try {
        stores.of(source).delete(source, true);
      } catch (IOException e) {
        LOG.warn("{} is loaded, but cannot be deleted: {}", source, FolderStores.reason(e));
      }
    }
  }

  @Override
  public synchronized void close() {
    heartbeat.close();
    if (state == State.OPEN) {
      state = State.ENDED;
      try {
        try {
          plan.discard();
        } finally {
          commits.abort(id());
        }
      } catch (IOException | ForagerException e) {
        LOG.warn("Cannot clean up after the write to {}: {}", table().name(), e.toString());
      }
    }
  }
}
