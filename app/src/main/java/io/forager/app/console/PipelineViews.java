package io.forager.app.console;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Principal;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.Lineage;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.Schedule;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.pipeline.Update;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.service.Services;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the console shows of pipelines beyond Databricks' API: graphs, logs, sources, lineage. */
final class PipelineViews {
  private static final String PATH = "/console/pipelines/{id}";
  private static final String VIEWERS = "CAN_VIEW";
  private static final int UPDATES = 100;
  private static final int EVENTS = 1000;

  /**
   * One consistent look at a pipeline, which its page polls.
   *
   * @param level the caller's
   */
  record Overview(
      String name,
      String target,
      PipelineGrant.Level level,
      @Nullable String owner,
      @Nullable String runAs,
      boolean standalone,
      boolean continuous,
      @Nullable Schedule schedule,
      long dueMillis,
      List<Run> updates,
      List<Node> datasets) {}

  record Run(
      String id,
      Update.State state,
      Update.Cause cause,
      boolean fullRefresh,
      boolean validateOnly,
      String startedBy,
      long createdMillis,
      long endedMillis,
      @Nullable String failure) {
    static Run of(Update update) {
      Update.Failure failure = update.status().failure();
      return new Run(
          update.id(),
          update.state(),
          update.cause(),
          update.request().fullRefresh(),
          update.request().validateOnly(),
          update.startedBy(),
          update.createdMillis(),
          update.endedMillis(),
          failure == null ? null : failure.message());
    }
  }

  /** Here and below, a table's name is a list of its catalog, schema and own name. */
  record Node(
      List<String> name,
      Dataset.Kind kind,
      boolean unpublished,
      List<List<String>> inputs,
      List<String> paths,
      Dataset.@Nullable Refresh refresh) {
    static Node of(Dataset dataset) {
      return new Node(
          parts(dataset.name()),
          dataset.kind(),
          dataset.isPrivate(),
          parts(dataset.inputs()),
          dataset.paths(),
          dataset.refresh());
    }
  }

  record Line(long millis, PipelineEvent.Level level, String message) {}

  record Lines(List<Line> lines) {}

  record Sources(List<SourceFiles.File> files) {}

  record Relatives(
      Dataset.@Nullable Kind kind,
      @Nullable String pipelineId,
      List<List<String>> upstream,
      List<String> paths,
      List<List<String>> downstream) {}

  private PipelineViews() {}

  static List<Route> routes() {
    return List.of(
        Route.get(PATH, "A pipeline's graph and latest updates")
            .needs(VIEWERS)
            .gives(Overview.class, PipelineViews::overview),
        Route.get(PATH + "/logs", "A pipeline's latest logs, newest first")
            .needs("The owner or a workspace admin, unless the pipeline's flag allows viewers")
            .gives(Lines.class, PipelineViews::logs),
        Route.get(PATH + "/sources", "The copies that the next update runs")
            .needs(VIEWERS)
            .gives(
                Sources.class,
                request -> new Sources(pipelines(request).sources(request.path("id")))),
        Route.get("/console/lineage", "What pipelines make a table from, and of it")
            .needs("Any privilege on the table")
            .gives(Relatives.class, PipelineViews::lineage));
  }

  private static Overview overview(Request request) {
    Pipelines pipelines = pipelines(request);
    Pipeline pipeline = pipelines.get(request.path("id"));
    PipelineSpec spec = pipeline.spec();
    // Updates are read first, so that one which has ended is never shown with an older graph.
    List<Update> updates = pipelines.updates(pipeline.id(), null, UPDATES);
    return new Overview(
        spec.name(),
        spec.target().catalog() + "." + spec.target().name(),
        pipeline.level(),
        name(pipeline.owner()),
        name(pipeline.runAs()),
        pipeline.standalone() != null,
        spec.continuous(),
        spec.schedule(),
        pipeline.dueMillis(),
        updates.stream().map(Run::of).toList(),
        pipelines.datasets(pipeline.id()).stream().map(Node::of).toList());
  }

  private static Lines logs(Request request) {
    return new Lines(
        pipelines(request)
            .logs(request.path("id"), PipelineEvent.Filter.newest(null, EVENTS))
            .stream()
            .map(event -> new Line(event.millis(), event.level(), event.message()))
            .toList());
  }

  private static Relatives lineage(Request request) {
    // A remote reader is refused a masked table's definition, of which this tells only names.
    Requester deputy =
        new Requester(request.requester().metastore(), request.caller().as(Caller.Standing.DEPUTY));
    Lineage lineage =
        Services.of(Pipelines.class, deputy)
            .lineage(
                new DatabaseName(request.required("catalog"), request.required("schema"))
                    .table(request.required("table")));
    return new Relatives(
        lineage.kind(),
        lineage.pipelineId(),
        parts(lineage.upstream()),
        lineage.paths(),
        parts(lineage.downstream()));
  }

  private static Pipelines pipelines(Request request) {
    return request.service(Pipelines.class);
  }

  private static @Nullable String name(@Nullable Principal principal) {
    return principal == null ? null : principal.name();
  }

  private static List<List<String>> parts(List<TableName> tables) {
    return tables.stream().map(PipelineViews::parts).toList();
  }

  private static List<String> parts(TableName table) {
    return List.of(table.database().catalog(), table.database().name(), table.name());
  }
}
