package io.forager.pipelines.internal.run;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.Dataset.State;
import io.forager.catalog.pipeline.PipelineEvent.Level;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.pipelines.internal.flow.Flow;
import io.forager.pipelines.internal.flow.Flow.Mode;
import io.forager.pipelines.internal.flow.Workplace;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a pipeline's datasets. All are bound and authorized before any is written. One that
 * fails holds back those that read it, and no others.
 */
final class Round {
  private final UpdateLease lease;
  private final Workplace workplace;
  private final Journal journal;

  /** The later rounds of a continuous update refresh normally, and tell only of changes. */
  private final boolean isFirst;

  private final Set<TableName> heldBack = new HashSet<>();
  private Update.@Nullable Failure firstFailure;

  Round(UpdateLease lease, Workplace workplace, Journal journal, boolean isFirst) {
    this.lease = lease;
    this.workplace = workplace;
    this.journal = journal;
    this.isFirst = isFirst;
  }

  /** Returns the first failure, if there was one. */
  Update.@Nullable Failure run() {
    UpdateRequest request = isFirst ? lease.update().request() : UpdateRequest.NORMAL;
    Script script = Script.parse(lease.sources(), workplace, lease.isStandalone());
    Selection selection = new Selection(request, script.datasets().keySet());
    Map<TableName, Flow> flows = new LinkedHashMap<>();
    script
        .datasets()
        .forEach(
            (name, statement) ->
                flows.put(
                    name,
                    new Flow(
                        workplace,
                        name,
                        statement,
                        selection.of(name),
                        lease.isStandalone() || selection.names(name))));
    Planner planner = new Planner(workplace, flows, script.views());
    List<Flow> order;
    try {
      order = planner.order();
    } catch (ForagerException e) {
      return journal.failure(
          lease.isStandalone() ? "" : "Cannot plan " + planner.failed() + ": ", e);
    }
    List<Dataset> graph =
        lease.declare(order.stream().map(Flow::describe).map(journal::shown).toList());
    if (isFirst) {
      journal.log("Planned, in this order: " + graph.stream().map(Dataset::name).toList());
    }
    if (request.validateOnly()) {
      graph.forEach(
          dataset ->
              journal.note(
                  Level.INFO, "dataset_definition", dataset.name(), dataset.name() + " is valid"));
      return null;
    }
    if (isFirst) {
      journal.flush(Update.Status.of(Update.State.RUNNING));
    }
    for (int i = 0; i < order.size(); i++) {
      refresh(order.get(i), graph.get(i));
    }
    return firstFailure;
  }

  private void refresh(Flow flow, Dataset dataset) {
    TableName name = dataset.name();
    if (flow.mode() == Mode.NONE) {
      return;
    }
    if (workplace.isCancelled() || dataset.inputs().stream().anyMatch(heldBack::contains)) {
      skip(dataset);
      return;
    }
    long start = System.nanoTime();
    try {
      Flow.Work work = flow.prepare();
      if (isFirst || work != null) {
        flow.warnings().forEach(warning -> journal.note(Level.WARN, "flow_warning", name, warning));
      }
      if (work == null) {
        if (isFirst) {
          journal.progress(
              untouched(dataset, State.UNCHANGED),
              name + " is up to date: its inputs have not changed",
              null);
        }
        return;
      }
      journal.progress(untouched(dataset, State.RUNNING), name + " " + work.description(), null);
      Dataset.Refresh done = flow.perform(work);
      journal.progress(dataset.with(done), summary(name, done), null);
      journal.log(
          "%s took %,d ms"
              .formatted(name, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)));
    } catch (RuntimeException e) {
      if (workplace.isCancelled()) {
        skip(dataset);
        return;
      }
      heldBack.add(name);
      Update.Failure failure = journal.failure("Cannot refresh " + name + ": ", e);
      journal.progress(untouched(dataset, State.FAILED), failure.message(), failure);
      firstFailure = Objects.requireNonNullElse(firstFailure, failure);
    }
  }

  private void skip(Dataset dataset) {
    heldBack.add(dataset.name());
    String reason =
        workplace.isCancelled() ? "the update was stopped" : "a dataset that it reads has failed";
    journal.progress(
        untouched(dataset, State.SKIPPED), dataset.name() + " is skipped: " + reason, null);
    firstFailure =
        Objects.requireNonNullElse(firstFailure, new Update.Failure(ErrorCode.CANCELLED, reason));
  }

  private Dataset untouched(Dataset dataset, State state) {
    long rows = dataset.refresh() == null ? -1 : dataset.refresh().rows();
    return dataset.with(
        new Dataset.Refresh(
            lease.update().id(), state, System.currentTimeMillis(), rows, 0, 0, List.of()));
  }

  private static String summary(TableName name, Dataset.Refresh done) {
    StringBuilder text =
        new StringBuilder(name + " has " + Flow.count(done.rowsWritten(), "row") + " written");
    for (Dataset.Violations each : done.violations()) {
      if (each.rows() > 0) {
        text.append("; ")
            .append(Flow.count(each.rows(), "row"))
            .append(each.dropped() ? " dropped by " : " kept against ")
            .append(each.expectation());
      }
    }
    return text.toString();
  }
}
