package io.forager.metastore.internal.operations;

import io.forager.catalog.Constraint;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.History;
import io.forager.catalog.History.Version;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.HistoryRows;
import io.forager.metastore.internal.store.HistoryRows.Step;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reading the history of tables and databases, and letting it expire. */
public final class HistoryOperations {
  private static final int EVENTS_PER_EXPIRY = 2000;

  private HistoryOperations() {}

  public static List<Version> versions(Transaction transaction, TableName name) {
    return Timeline.of(transaction, TableOperations.get(transaction, name)).newestFirst();
  }

  public static List<Version> versions(Transaction transaction, DatabaseName name) {
    return Timeline.of(transaction, DatabaseOperations.get(transaction, name).name()).newestFirst();
  }

  public static History.Definition definition(
      Transaction transaction, TableName name, long version) {
    StoredTable table = TableOperations.get(transaction, name);
    History.Definition past =
        definitionBefore(
            transaction, table, Timeline.of(transaction, table).after(version, "table " + name));
    // Shown under its present name, by which it is governed.
    StoredTable shown =
        TableOperations.shown(
            transaction, Authorizer.of(transaction), table.with(past.table().withName(name)));
    return new History.Definition(
        shown.definition().withName(past.table().name()), past.constraints());
  }

  /** Works back from the present, so that a version outlives the events that led to it. */
  static History.Definition definitionBefore(
      Transaction transaction, StoredTable table, List<Step> later) {
    HistoryRows history = transaction.history();
    Table definition =
        later.stream()
            .filter(step -> step.kind().name().endsWith("_TABLE"))
            .findFirst()
            .map(step -> history.contents(step))
            .map(change -> Objects.requireNonNullElse(change.before(), change.after()).table())
            .orElse(table.definition());
    List<Constraint> constraints =
        new ArrayList<>(ConstraintOperations.of(transaction, table.name()));
    for (int i = later.size() - 1; i >= 0; i--) {
      Step step = later.get(i);
      if (step.kind() == Event.Kind.ADD_CONSTRAINT) {
        String added = constraints(history.contents(step).after()).get(0).name();
        constraints.removeIf(constraint -> constraint.name().equals(added));
      } else if (step.kind() == Event.Kind.DROP_CONSTRAINT) {
        constraints.addAll(constraints(history.contents(step).before()));
      }
    }
    return new History.Definition(definition, constraints);
  }

  private static List<Constraint> constraints(Event.@Nullable State state) {
    return Objects.requireNonNull(Objects.requireNonNull(state).constraints());
  }

  /** The database keeps its owner. */
  public static void restore(Transaction transaction, DatabaseName name, long version) {
    Database present = DatabaseOperations.get(transaction, name);
    Database old =
        Timeline.of(transaction, name).after(version, "database " + name).stream()
            .findFirst()
            .map(step -> transaction.history().contents(step).before())
            .map(Event.State::database)
            .orElse(present);
    if (!Objects.equals(old.location(), present.location())) {
      Retention.requireFolder(transaction, old.location(), "database " + name);
    }
    transaction.describe(Operations.RESTORE);
    DatabaseOperations.alter(
        transaction,
        name,
        new Database(
            name, old.comment(), old.location(), old.managedLocation(), null, 0, old.parameters()));
  }

  public static boolean isExpiryDue(Transaction transaction) {
    return !expiring(transaction, 1).isEmpty();
  }

  /** Deletes some of the events that have expired, and counts the versions that they made. */
  public static void expire(Transaction transaction) {
    HistoryRows history = transaction.history();
    List<Step> steps = expiring(transaction, EVENTS_PER_EXPIRY);
    Map<String, List<Step>> bySubject = new HashMap<>();
    for (Step step : steps) {
      if (step.tableId() != 0 || step.kind().name().endsWith("_DATABASE")) {
        String subject =
            step.tableId() != 0
                ? Timeline.subject(step.tableId())
                : Timeline.subject(step.database());
        bySubject.computeIfAbsent(subject, missing -> new ArrayList<>()).add(step);
      }
    }
    bySubject.forEach(
        (subject, own) -> {
          Step last = own.get(own.size() - 1);
          // A dropped table that has more events was brought back.
          if (last.kind() == Event.Kind.DROP_DATABASE
              || (last.kind() == Event.Kind.DROP_TABLE
                  && !history.hasChanged(last.tableId(), last.id()))) {
            history.deleteExpired(subject);
          } else {
            history.setExpired(
                subject, new Timeline(history.expired(subject).orElse(null), own).last());
          }
        });
    if (!steps.isEmpty()) {
      history.deleteThrough(steps.get(steps.size() - 1).id());
    }
  }

  private static List<Step> expiring(Transaction transaction, int limit) {
    long start = Retention.start(transaction);
    return transaction.history().oldest(limit).stream()
        .takeWhile(step -> step.millis() < start)
        .toList();
  }
}
