package io.forager.app.rest;

import static io.forager.app.rest.PipelineRoutes.ID;
import static io.forager.app.rest.PipelineRoutes.ONE;
import static io.forager.app.rest.PipelineRoutes.pipelines;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.pipeline.UpdateRequest;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Starting, stopping and following a pipeline's updates. */
final class UpdateRoutes {
  private static final String UNTIL = "until_update_id";

  record UpdateOptions(
      boolean fullRefresh,
      List<String> refreshSelection,
      List<String> fullRefreshSelection,
      List<String> resetCheckpointSelection,
      boolean validateOnly,
      Map<String, String> parameters,
      @Nullable Unsupported rewindSpec,
      @Nullable Unsupported replaceWhereOverrides) {}

  record StartedUpdate(String updateId) {}

  record UpdateInfo(
      String pipelineId,
      String updateId,
      Update.State state,
      Update.Cause cause,
      long creationTime,
      boolean fullRefresh,
      List<String> refreshSelection,
      List<String> fullRefreshSelection,
      boolean validateOnly,
      Map<String, String> parameters,
      PipelineSettings config) {}

  record OneUpdate(UpdateInfo update) {}

  record UpdateList(List<UpdateInfo> updates, @Nullable String nextPageToken) {}

  record EventOrigin(
      String pipelineId,
      @Nullable String updateId,
      @Nullable String flowName,
      @Nullable String datasetName) {}

  record EventException(String className, String message) {}

  record EventError(boolean fatal, List<EventException> exceptions) {}

  record EventInfo(
      String id,
      String timestamp,
      PipelineEvent.Level level,
      String eventType,
      String message,
      EventOrigin origin,
      @Nullable EventError error,
      Map<String, String> details) {}

  record EventList(List<EventInfo> events, @Nullable String nextPageToken) {}

  private UpdateRoutes() {}

  static List<Route> routes() {
    return List.of(
        Route.post(ONE + "/updates", "Start an update; a conflict while another is active")
            .needs("CAN_RUN")
            .turns(UpdateOptions.class, StartedUpdate.class, UpdateRoutes::start),
        Route.get(ONE + "/updates", "List updates, newest first")
            .needs("CAN_VIEW")
            .query(UNTIL, "The list ends with this update")
            .query(Paging.PARAMETERS)
            .gives(UpdateList.class, UpdateRoutes::list),
        Route.get(ONE + "/updates/{update_id}", "Get an update")
            .needs("CAN_VIEW")
            .gives(
                OneUpdate.class,
                request ->
                    new OneUpdate(
                        info(
                            pipelines(request)
                                .update(request.path(ID), request.path("update_id"))))),
        Route.post(ONE + "/stop", "Ask the active update, if any, to stop; poll for state IDLE")
            .needs("CAN_RUN")
            .does(request -> pipelines(request).stop(request.path(ID))),
        Route.get(ONE + "/events", "List events, newest first")
            .needs("CAN_VIEW")
            .query(EventFilters.PARAMETERS)
            .query(Paging.PARAMETERS)
            .gives(EventList.class, request -> events(request, pipelines(request)::events)),
        Route.get(ONE + "/logs", "List the lines of the driver's log, as events")
            .needs(
                "IS_OWNER or a workspace admin; CAN_VIEW if the configuration sets "
                    + PipelineSpec.RESTRICTED_LOGS
                    + " to false")
            .query(EventFilters.PARAMETERS)
            .query(Paging.PARAMETERS)
            .gives(EventList.class, request -> events(request, pipelines(request)::logs)));
  }

  private static StartedUpdate start(Request request, UpdateOptions options) {
    UpdateRequest update =
        new UpdateRequest(
            options.fullRefresh,
            options.refreshSelection,
            options.fullRefreshSelection,
            options.resetCheckpointSelection,
            options.validateOnly,
            options.parameters);
    return new StartedUpdate(pipelines(request).start(request.path(ID), update));
  }

  private static UpdateList list(Request request) {
    Paging paging = Paging.of(request, UNTIL);
    String id = request.path(ID);
    List<Update> updates = pipelines(request).updates(id, paging.after(), paging.toFetch());
    if (!paging.filter().isEmpty()) {
      String last = pipelines(request).update(id, paging.filter()).id();
      int index = updates.stream().map(Update::id).toList().indexOf(last);
      updates = index < 0 ? updates : updates.subList(0, index + 1);
    }
    Paging.Page<Update> page = paging.first(updates, Update::id);
    return new UpdateList(page.shownAs(UpdateRoutes::info), page.nextToken());
  }

  private static UpdateInfo info(Update update) {
    UpdateRequest asked = update.request();
    return new UpdateInfo(
        update.pipelineId(),
        update.id(),
        update.state(),
        update.cause(),
        update.createdMillis(),
        asked.fullRefresh(),
        asked.refreshSelection(),
        asked.fullRefreshSelection(),
        asked.validateOnly(),
        asked.parameters(),
        PipelineSettings.of(update.pipelineId(), update.spec()));
  }

  private static EventList events(
      Request request, BiFunction<String, PipelineEvent.Filter, List<PipelineEvent>> source) {
    Paging paging = Paging.of(request);
    String id = request.path(ID);
    Paging.Page<PipelineEvent> page =
        paging.first(source.apply(id, EventFilters.of(paging)), event -> Long.toString(event.id()));
    return new EventList(page.shownAs(event -> info(id, event)), page.nextToken());
  }

  private static EventInfo info(String pipelineId, PipelineEvent event) {
    Update.Failure failure = event.failure();
    return new EventInfo(
        Long.toString(event.id()),
        Shapes.time(event.millis()),
        event.level(),
        event.type(),
        event.message(),
        new EventOrigin(pipelineId, event.updateId(), event.dataset(), event.dataset()),
        failure == null
            ? null
            : new EventError(
                event.level() == PipelineEvent.Level.ERROR,
                List.of(new EventException(failure.code().name(), failure.message()))),
        event.details());
  }
}
