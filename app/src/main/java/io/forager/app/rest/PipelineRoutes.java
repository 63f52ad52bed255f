package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.app.rest.Conditions.Condition;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.Update;
import io.forager.metastore.internal.filter.Wildcards;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Creating, listing, editing and deleting pipelines. */
final class PipelineRoutes {
  static final String ID = "pipeline_id";
  static final String ONE = "/api/2.0/pipelines/{pipeline_id}";

  private static final String ALL = "/api/2.0/pipelines";

  record CreatedPipeline(
      @Nullable String pipelineId, @Nullable PipelineSettings effectiveSettings) {}

  record LatestUpdate(String updateId, Update.State state, String creationTime) {}

  record PipelineSummary(
      String pipelineId,
      String name,
      Pipeline.State state,
      String creatorUserName,
      @Nullable String runAsUserName,
      List<LatestUpdate> latestUpdates) {}

  record PipelineList(List<PipelineSummary> statuses, @Nullable String nextPageToken) {}

  record PipelineDetails(
      String pipelineId,
      String name,
      Pipeline.State state,
      String creatorUserName,
      @Nullable String runAsUserName,
      List<LatestUpdate> latestUpdates,
      PipelineSettings spec,
      @Nullable Who runAs,
      long lastModified,
      @Nullable String cause) {}

  private PipelineRoutes() {}

  static List<Route> routes() {
    return List.of(
        Route.post(ALL, "Create a pipeline, or with dry_run only check it")
            .needs("The right to run as its run_as, and to read its libraries")
            .turns(PipelineSettings.class, CreatedPipeline.class, PipelineRoutes::create),
        Route.get(ALL, "List pipelines")
            .needs("Shows those on which the caller has CAN_VIEW")
            .query("filter", "name LIKE 'PATTERN', or notebook = 'PATH'")
            .query("order_by", "id or name, then asc or desc. Default: id asc")
            .query(Paging.PARAMETERS)
            .gives(PipelineList.class, PipelineRoutes::list),
        Route.get(ONE, "Get a pipeline")
            .needs("CAN_VIEW")
            .gives(PipelineDetails.class, request -> details(get(request))),
        Route.put(
                ONE, "Replace a pipeline's settings; a stale expected_last_modified is a conflict")
            .needs(
                "CAN_MANAGE. Changing libraries, target, configuration or run_as also takes the right"
                    + " to run as the resulting run_as")
            .takes(PipelineSettings.class, PipelineRoutes::edit),
        Route.delete(ONE, "Delete a pipeline")
            .needs("CAN_MANAGE")
            .query("cascade", "Whether to drop its datasets too. Default: true")
            .query("force", "Accepted; a deletion is one transaction, with no clean-up to fail")
            .does(
                request ->
                    pipelines(request).delete(request.path(ID), request.flag("cascade", true))));
  }

  static Pipelines pipelines(Request request) {
    return request.service(Pipelines.class);
  }

  private static Pipeline get(Request request) {
    return pipelines(request).get(request.path(ID));
  }

  private static CreatedPipeline create(Request request, PipelineSettings given) {
    PipelineSpec spec =
        given.toSpec(
            () -> {
              throw Request.invalid("Missing required field name");
            });
    Pipelines.Saving saving = given.saving(request);
    Pipeline made = pipelines(request).create(spec, saving);
    return saving.dryRun()
        ? new CreatedPipeline(null, PipelineSettings.of(null, made.spec()))
        : new CreatedPipeline(made.id(), null);
  }

  private static void edit(Request request, PipelineSettings given) {
    pipelines(request)
        .edit(
            request.path(ID),
            given.toSpec(() -> get(request).spec().name()),
            given.saving(request),
            Objects.requireNonNullElse(given.expectedLastModified(), 0L));
  }

  private static PipelineList list(Request request) {
    Paging paging = Paging.of(request);
    String order = paging.order("id", List.of("id", "name"));
    Predicate<PipelineSpec> wanted =
        Conditions.allOf(paging.filter()).stream()
            .map(PipelineRoutes::test)
            .reduce(spec -> true, Predicate::and);
    // A name holds no tab, which sorts before all that it may hold.
    Function<Pipeline, String> key =
        order.startsWith("id") ? Pipeline::id : each -> each.spec().name() + "\t" + each.id();
    Paging.Page<Pipeline> page =
        paging.among(
            pipelines(request).list().stream().filter(each -> wanted.test(each.spec())).toList(),
            key,
            order.endsWith("desc")
                ? String.CASE_INSENSITIVE_ORDER.reversed()
                : String.CASE_INSENSITIVE_ORDER);
    return new PipelineList(page.shownAs(PipelineRoutes::summary), page.nextToken());
  }

  private static Predicate<PipelineSpec> test(Condition condition) {
    return switch (condition.field() + " " + condition.operator()) {
      case "name like" -> {
        Predicate<String> pattern = Wildcards.sql(condition.value().toLowerCase(Locale.ROOT));
        yield spec -> pattern.test(spec.name().toLowerCase(Locale.ROOT));
      }
      case "name =" -> spec -> spec.name().equals(condition.value());
      case "notebook =" ->
          spec -> spec.libraries().stream().anyMatch(each -> each.path().equals(condition.value()));
      default -> throw condition.unsupported("name LIKE, name = or notebook =");
    };
  }

  private static PipelineSummary summary(Pipeline pipeline) {
    return new PipelineSummary(
        pipeline.id(),
        pipeline.spec().name(),
        pipeline.state(),
        pipeline.creator(),
        pipeline.runAs() == null ? null : pipeline.runAs().name(),
        pipeline.latestUpdates().stream()
            .map(
                each ->
                    new LatestUpdate(each.id(), each.state(), Shapes.time(each.createdMillis())))
            .toList());
  }

  private static PipelineDetails details(Pipeline pipeline) {
    PipelineSummary summary = summary(pipeline);
    return new PipelineDetails(
        summary.pipelineId,
        summary.name,
        summary.state,
        summary.creatorUserName,
        summary.runAsUserName,
        summary.latestUpdates,
        PipelineSettings.of(pipeline.id(), pipeline.spec()),
        pipeline.runAs() == null ? null : Who.of(pipeline.runAs()),
        pipeline.modifiedMillis(),
        pipeline.latestUpdates().stream()
            .findFirst()
            .map(latest -> latest.status().failure())
            .map(Update.Failure::message)
            .orElse(null));
  }
}
