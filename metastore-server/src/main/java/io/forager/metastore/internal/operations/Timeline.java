package io.forager.metastore.internal.operations;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.History.Version;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.HistoryRows;
import io.forager.metastore.internal.store.HistoryRows.Expired;
import io.forager.metastore.internal.store.HistoryRows.Step;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The versions of one table or database. Each is the events of one change. */
final class Timeline {
  private final List<Step> steps;
  private final List<Expired> versions = new ArrayList<>();

  /** The {@code steps} are those after {@code expired}, in order. */
  Timeline(@Nullable Expired expired, List<Step> steps) {
    int start = 0;
    for (int i = 0; i < steps.size(); i++) {
      start = steps.get(i).kind() == Event.Kind.CREATE_DATABASE ? i : start;
    }
    this.steps = steps.subList(start, steps.size());
    boolean isRemade = !steps.isEmpty() && steps.get(start).kind() == Event.Kind.CREATE_DATABASE;
    if (expired != null && !isRemade) {
      versions.add(expired);
    }
    this.steps.forEach(this::add);
  }

  static Timeline of(Transaction transaction, StoredTable table) {
    HistoryRows history = transaction.history();
    // Steps first: if some expire in between, they are then known twice rather than not at all.
    List<Step> steps = history.steps(table.id(), 0);
    return new Timeline(history.expired(subject(table.id())).orElse(null), steps);
  }

  static Timeline of(Transaction transaction, DatabaseName database) {
    List<Step> steps = transaction.history().steps(database);
    return new Timeline(transaction.history().expired(subject(database)).orElse(null), steps);
  }

  static String subject(long tableId) {
    return Long.toString(tableId);
  }

  static String subject(DatabaseName database) {
    return database.catalog() + "\t" + database.name();
  }

  private void add(Step step) {
    Expired last = versions.isEmpty() ? null : last();
    if (last == null || step.changeId() > last.changeId()) {
      long number = last == null ? 1 : last.version().number() + 1;
      versions.add(
          new Expired(
              new Version(number, step.millis(), step.principal(), step.operation()),
              step.changeId()));
    } else if (step.changeId() == last.changeId()
        && !last.version().operation().contains(step.operation())) {
      Version version = last.version();
      versions.set(
          versions.size() - 1,
          new Expired(
              new Version(
                  version.number(),
                  version.millis(),
                  version.principal(),
                  version.operation() + ", " + step.operation()),
              last.changeId()));
    }
  }

  Expired last() {
    return versions.get(versions.size() - 1);
  }

  List<Version> newestFirst() {
    List<Version> all = new ArrayList<>(versions.stream().map(Expired::version).toList());
    Collections.reverse(all);
    return all;
  }

  /** The steps that have followed a version, in order. */
  List<Step> after(long number, String object) {
    for (Expired version : versions) {
      if (version.version().number() == number) {
        return steps.stream().filter(step -> step.changeId() > version.changeId()).toList();
      }
    }
    long first = versions.isEmpty() ? 1 : versions.get(0).version().number();
    throw new ForagerException(
        ErrorCode.OBJECT_NOT_FOUND,
        (number >= 1 && number < first
                    ? "Version %2$d of %1$s has expired"
                    : "There is no version %2$d of %1$s")
                .formatted(object, number)
            + (versions.isEmpty()
                ? ""
                : "; it has versions " + first + " to " + last().version().number()));
  }
}
