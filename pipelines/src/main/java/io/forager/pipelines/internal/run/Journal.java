package io.forager.pipelines.internal.run;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineEvent.Level;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.secret.Redaction;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gathers an update's events, logs and figures, and stores them together, so that a quick update
 * writes to the metastore only a few times. Every text passes through the redaction here.
 */
final class Journal {
  private static final int MAX_MESSAGE = 16 << 10;

  private final UpdateLease lease;
  private final Redaction redaction = new Redaction();
  private final List<PipelineEvent> events = new ArrayList<>();
  private final Map<TableName, Dataset> datasets = new LinkedHashMap<>();

  Journal(UpdateLease lease) {
    this.lease = lease;
  }

  Redaction redaction() {
    return redaction;
  }

  void log(String line) {
    add(Level.INFO, PipelineEvent.LOG, null, line, Map.of(), null);
  }

  void note(Level level, String type, TableName dataset, String message) {
    add(level, type, dataset, message, Map.of(), null);
  }

  /** Tells what has become of a dataset. */
  synchronized void progress(Dataset dataset, String message, Update.@Nullable Failure failure) {
    Dataset.Refresh refresh = Objects.requireNonNull(dataset.refresh());
    Map<String, String> details = new TreeMap<>(Map.of("status", refresh.state().name()));
    if (refresh.state() == Dataset.State.COMPLETED) {
      details.put("num_output_rows", Long.toString(refresh.rowsWritten()));
      details.put("num_input_files", Long.toString(refresh.filesRead()));
      refresh
          .violations()
          .forEach(
              each ->
                  details.put("failed_records." + each.expectation(), Long.toString(each.rows())));
    }
    Level level =
        failure != null
            ? Level.ERROR
            : refresh.state() == Dataset.State.SKIPPED ? Level.WARN : Level.INFO;
    add(level, "flow_progress", dataset.name(), message, details, failure);
    datasets.put(dataset.name(), shown(dataset));
  }

  /** A dataset as it may be stored. */
  Dataset shown(Dataset dataset) {
    return new Dataset(
        dataset.name(),
        dataset.kind(),
        dataset.isPrivate(),
        dataset.inputs(),
        dataset.paths().stream().map(redaction::apply).toList(),
        dataset.refresh());
  }

  /** Logs an error with its stack trace, and returns what viewers are told of it. */
  Update.Failure failure(String prefix, Throwable error) {
    StringWriter trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    add(
        Level.ERROR,
        PipelineEvent.LOG,
        null,
        prefix + redaction.applyToError(trace.toString()),
        Map.of(),
        null);
    return error instanceof ForagerException known
        ? new Update.Failure(
            known.code(), shown(prefix + redaction.applyToError(known.getMessage())))
        : new Update.Failure(
            error instanceof OutOfMemoryError ? ErrorCode.OUT_OF_MEMORY : ErrorCode.INTERNAL,
            shown(prefix + redaction.applyToError(error.toString())));
  }

  private synchronized void add(
      Level level,
      String type,
      @Nullable TableName dataset,
      String message,
      Map<String, String> details,
      Update.@Nullable Failure failure) {
    events.add(
        new PipelineEvent(
            0,
            System.currentTimeMillis(),
            level,
            type,
            shown(message),
            lease.update().id(),
            dataset == null ? null : dataset.toString(),
            details,
            failure));
  }

  private String shown(String text) {
    String safe = redaction.apply(text);
    return safe.length() <= MAX_MESSAGE ? safe : safe.substring(0, MAX_MESSAGE) + "...";
  }

  synchronized void flushIfAny() {
    if (!events.isEmpty()) {
      flush(null);
    }
  }

  /** Stores what has gathered, and with a status moves the update on. */
  synchronized void flush(Update.@Nullable Status status) {
    lease.report(
        new UpdateLease.Report(status, List.copyOf(events), List.copyOf(datasets.values())));
    events.clear();
    datasets.clear();
  }
}
