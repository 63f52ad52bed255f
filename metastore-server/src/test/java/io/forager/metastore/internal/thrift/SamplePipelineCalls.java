package io.forager.metastore.internal.thrift;

import io.forager.catalog.Catalog;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.pipeline.DatasetStatements;
import io.forager.catalog.internal.pipeline.DatasetStatements.Definition;
import io.forager.catalog.internal.pipeline.DatasetStatements.Existing;
import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.catalog.internal.pipeline.UpdateQueue;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.Pipelines.Saving;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.pipeline.UpdateRequest;
import java.util.List;
import java.util.Map;

/** Makes what a call on pipelines needs, and gives valid arguments for it. */
record SamplePipelineCalls(String method, String pipeline, String update) {
  private static final String FILE = "/Users/admin/orders.sql";
  private static final TableName VIEW = SampleCalls.SALES.table("totals");

  static boolean covers(String method) {
    return method.matches("(Pipelines|SourceFiles|DatasetStatements)\\..*");
  }

  static SamplePipelineCalls prepare(String method, Catalog admin) {
    ServiceSource.of(admin, SourceFiles.class).put(FILE, "", true);
    if (method.matches("DatasetStatements.(refresh|schedule)")) {
      String update =
          ServiceSource.of(admin, DatasetStatements.class)
              .define(definition(), Existing.FAIL)
              .updateId();
      UpdateLease lease = ((UpdateQueue.Source) admin).updateQueue().claim(update).orElseThrow();
      lease.declare(
          List.of(
              new Dataset(
                  VIEW, Dataset.Kind.MATERIALIZED_VIEW, false, List.of(), List.of(), null)));
      lease.catalog().createTable(SampleCalls.table(VIEW));
      lease.report(
          new UpdateLease.Report(Update.Status.of(Update.State.COMPLETED), List.of(), List.of()));
    }
    Pipelines pipelines = Pipelines.of(admin);
    String id = pipelines.create(spec().withName("made" + System.nanoTime()), Saving.PLAIN).id();
    return new SamplePipelineCalls(
        method, id, method.endsWith("start") ? "" : pipelines.start(id, UpdateRequest.NORMAL));
  }

  Object[] arguments() {
    return switch (method) {
      case "Pipelines.create" -> new Object[] {spec(), Saving.PLAIN};
      case "Pipelines.edit" -> new Object[] {pipeline, spec().withName(pipeline), Saving.PLAIN, 0L};
      case "Pipelines.delete" -> new Object[] {pipeline, true};
      case "Pipelines.list" -> new Object[] {};
      case "Pipelines.start" -> new Object[] {pipeline, UpdateRequest.NORMAL};
      case "Pipelines.update" -> new Object[] {pipeline, update};
      case "Pipelines.updates" -> new Object[] {pipeline, null, 1};
      case "Pipelines.events", "Pipelines.logs" ->
          new Object[] {pipeline, PipelineEvent.Filter.newest(null, 1)};
      case "Pipelines.share" -> new Object[] {pipeline, Map.of(), false};
      case "Pipelines.unshare" -> new Object[] {pipeline, SampleCalls.USER};
      case "Pipelines.forceOwner" ->
          new Object[] {pipeline, SampleCalls.USER, "The owner has left"};
      case "Pipelines.lineage" -> new Object[] {SampleCalls.ORDERS};
      case "SourceFiles.put" -> new Object[] {FILE, "", true};
      case "SourceFiles.get" -> new Object[] {FILE};
      case "SourceFiles.list" -> new Object[] {"/Users/admin"};
      case "SourceFiles.delete" -> new Object[] {FILE, false};
      case "DatasetStatements.define" -> new Object[] {definition(), Existing.FAIL};
      case "DatasetStatements.refresh" -> new Object[] {VIEW, false};
      case "DatasetStatements.schedule" -> new Object[] {VIEW, null};
      case "DatasetStatements.status", "DatasetStatements.cancel" -> new Object[] {update};
      default -> new Object[] {pipeline};
    };
  }

  private static PipelineSpec spec() {
    return PipelineSpec.of("nightly", SampleCalls.SALES, List.of());
  }

  private static Definition definition() {
    return new Definition(
        VIEW, Dataset.Kind.MATERIALIZED_VIEW, "", spec().withName(VIEW.toString()));
  }
}
