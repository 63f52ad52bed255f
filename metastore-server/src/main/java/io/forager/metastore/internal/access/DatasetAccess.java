package io.forager.metastore.internal.access;

import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.pipeline.Dataset;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.model.StoredUpdate;
import io.forager.metastore.internal.store.AccessRows;
import io.forager.metastore.internal.store.DatasetRows;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.Transaction;
import io.forager.metastore.internal.store.UpdateRows;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What sets a pipeline's tables apart: they are governed wherever they live, only the pipeline's
 * running update changes them, and nothing else sees the private ones.
 */
public final class DatasetAccess {
  private static final String PIPELINE = "pipeline ";
  private static final String RELEASED = "former dataset";

  private DatasetAccess() {}

  /** The id of the pipeline that a table belongs to. */
  public static Optional<String> pipelineOf(Transaction transaction, StoredTable table) {
    AccessRows lists = new AccessRows(transaction);
    String key = Target.tableKey(table.id());
    return !lists.guarded().contains(key)
        ? Optional.empty()
        : lists.get(key).guards().stream()
            .filter(guard -> guard.startsWith(PIPELINE))
            .map(guard -> guard.substring(PIPELINE.length()))
            .findFirst();
  }

  /** Whether a name is that of a private dataset's table, which listings leave out. */
  public static boolean isUnlisted(Transaction transaction, String table) {
    return table.startsWith(Dataset.PRIVATE_PREFIX) && !transaction.caller().isUnrestricted();
  }

  /** Whether the table is a private dataset of a pipeline other than the caller's. */
  public static boolean isHidden(Transaction transaction, StoredTable table) {
    if (!isUnlisted(transaction, table.name().name())) {
      return false;
    }
    String update = updateOf(transaction);
    return update == null
        || !pipelineOf(transaction, table)
            .equals(new UpdateRows(transaction).find(update).map(StoredUpdate::pipelineId));
  }

  /** What it takes to make a table; an update may make only those that it has declared. */
  public static Privilege privilegeToCreate(Transaction transaction, Table table) {
    String update = updateOf(transaction);
    if (update != null) {
      return privilegeToCreate(
          new DatasetRows(transaction)
              .find(running(transaction, update).pipelineId(), table.name())
              .orElseThrow(() -> notOwn(table.name()))
              .kind());
    }
    refuseReservedName(transaction, table.name());
    return table.kind() == Table.Kind.MATERIALIZED_VIEW
        ? Privilege.CREATE_MATERIALIZED_VIEW
        : Privilege.CREATE_TABLE;
  }

  public static Privilege privilegeToCreate(Dataset.Kind kind) {
    return kind == Dataset.Kind.MATERIALIZED_VIEW
        ? Privilege.CREATE_MATERIALIZED_VIEW
        : Privilege.CREATE_TABLE;
  }

  /** Makes what an update creates its pipeline's. */
  public static void created(Transaction transaction, StoredTable table) {
    String update = updateOf(transaction);
    if (update != null) {
      String guard = PIPELINE + running(transaction, update).pipelineId();
      new AccessRows(transaction)
          .update(Target.tableKey(table.id()), list -> list.withGuard(guard, true));
    }
  }

  /** A standalone dataset takes its pipeline with it. */
  public static void dropped(Transaction transaction, StoredTable table) {
    PipelineRows pipelines = new PipelineRows(transaction);
    pipelineOf(transaction, table)
        .flatMap(pipelines::find)
        .filter(pipeline -> pipeline.standalone() != null)
        .ifPresent(pipeline -> pipelines.delete(pipeline.id()));
    release(transaction, table);
  }

  /** Makes a dataset an ordinary table, but for staying governed. */
  public static void release(Transaction transaction, StoredTable table) {
    pipelineOf(transaction, table)
        .ifPresent(
            id ->
                new AccessRows(transaction)
                    .update(
                        Target.tableKey(table.id()),
                        list -> list.withGuard(PIPELINE + id, false).withGuard(RELEASED, true)));
  }

  /**
   * Refuses any writer of a dataset but its pipeline's update, and that one once it has lost its
   * lease.
   */
  public static void checkWrite(Transaction transaction, StoredTable table) {
    Optional<String> pipeline = pipelineOf(transaction, table);
    String update = updateOf(transaction);
    if (update != null) {
      if (!pipeline.equals(Optional.of(running(transaction, update).pipelineId()))) {
        throw notOwn(table.name());
      }
    } else if (pipeline.isPresent() && transaction.caller().standing() != Caller.Standing.SYSTEM) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          table.name()
              + " is a "
              + kindOf(table)
              + ", which only a refresh can change. Change its definition or its sources");
    }
  }

  /**
   * A dataset's properties and comments may be changed by hand, but nothing that its definition
   * decides.
   */
  public static void checkAlteration(Transaction transaction, StoredTable table, Table requested) {
    Table before = table.definition();
    if (!requested.name().equals(before.name())) {
      refuseReservedName(transaction, requested.name());
    }
    if (!requested.name().equals(before.name())
        || requested.kind() != before.kind()
        || Dataset.Kind.of(requested) != Dataset.Kind.of(before)
        || (requested.location() != null && !requested.location().equals(before.location()))
        || !shape(requested).equals(shape(before))) {
      checkWrite(transaction, table);
    }
  }

  private static List<?> shape(Table table) {
    return List.of(
        table.layout().withColumns(List.of()),
        Stream.concat(table.layout().columns().stream(), table.partitionKeys().stream())
            .map(column -> new Column(column.name(), column.typeName(), null))
            .toList());
  }

  /** A dataset belongs to its pipeline's run-as identity, and goes only where that goes. */
  public static void checkTransfer(Transaction transaction, StoredTable table) {
    if (pipelineOf(transaction, table).isPresent()) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          table.name()
              + " is a "
              + kindOf(table)
              + ", which belongs to the identity that its pipeline runs as. Change the pipeline's owner or run-as identity");
    }
  }

  /** The update, if it may still write. */
  public static StoredUpdate running(Transaction transaction, String update) {
    return new UpdateRows(transaction)
        .find(update)
        .filter(StoredUpdate::mayWrite)
        .orElseThrow(
            () ->
                new ForagerException(
                    ErrorCode.CANCELLED, "The update was stopped, or has lost its lease"));
  }

  private static void refuseReservedName(Transaction transaction, TableName name) {
    if (isUnlisted(transaction, name.name())) {
      throw new ForagerException(
          ErrorCode.INVALID_OBJECT,
          "Names that start with "
              + Dataset.PRIVATE_PREFIX
              + " are kept for pipelines' private datasets");
    }
  }

  private static String kindOf(StoredTable table) {
    Dataset.Kind kind = Dataset.Kind.of(table.definition());
    return kind == null ? "pipeline's dataset" : kind.words();
  }

  private static @Nullable String updateOf(Transaction transaction) {
    Caller.SignIn signIn = transaction.caller().signIn();
    return signIn == null ? null : signIn.update();
  }

  public static ForagerException notOwn(TableName name) {
    return new ForagerException(
        ErrorCode.ALREADY_EXISTS,
        "Table " + name + " already exists, and is not one of this pipeline's datasets");
  }
}
