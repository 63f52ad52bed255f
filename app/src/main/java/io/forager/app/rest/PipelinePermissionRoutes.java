package io.forager.app.rest;

import static io.forager.app.rest.PipelineRoutes.ID;
import static io.forager.app.rest.PipelineRoutes.pipelines;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.PipelineGrant.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who may view, run, manage and own a pipeline. */
final class PipelinePermissionRoutes {
  private static final String PATH = "/api/2.0/permissions/pipelines/{pipeline_id}";
  private static final String CONTAINER = "/pipelines/";
  private static final String SHARING =
      "CAN_MANAGE. A new IS_OWNER takes a caller who is both workspace admin and metastore admin";

  record AccessRequest(
      @Nullable String userName,
      @Nullable String groupName,
      @Nullable String servicePrincipalName,
      Level permissionLevel) {}

  record AccessChange(List<AccessRequest> accessControlList) {}

  record Permission(Level permissionLevel, boolean inherited, List<String> inheritedFromObject) {}

  record Access(
      @Nullable String userName,
      @Nullable String groupName,
      @Nullable String servicePrincipalName,
      List<Permission> allPermissions) {}

  record PipelinePermissions(String objectId, String objectType, List<Access> accessControlList) {}

  record PermissionLevel(Level permissionLevel, String description) {}

  record PermissionLevels(List<PermissionLevel> permissionLevels) {}

  private PipelinePermissionRoutes() {}

  static List<Route> routes() {
    return List.of(
        Route.get(PATH, "Get a pipeline's permissions")
            .needs("CAN_VIEW")
            .gives(PipelinePermissions.class, request -> shown(request, grants(request))),
        Route.put(PATH, "Replace the permissions; the owner stays unless another is named")
            .needs(SHARING)
            .turns(
                AccessChange.class,
                PipelinePermissions.class,
                (request, change) -> share(request, change, true)),
        Route.patch(PATH, "Set the levels of some principals")
            .needs(SHARING)
            .turns(
                AccessChange.class,
                PipelinePermissions.class,
                (request, change) -> share(request, change, false)),
        Route.get(PATH + "/permissionLevels", "List the levels")
            .needs("CAN_VIEW")
            .gives(PermissionLevels.class, PipelinePermissionRoutes::levels));
  }

  private static List<PipelineGrant> grants(Request request) {
    return pipelines(request).permissions(request.path(ID));
  }

  private static PipelinePermissions share(Request request, AccessChange change, boolean replace) {
    Map<String, Level> levels = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (AccessRequest entry : change.accessControlList) {
      levels.merge(
          new Who(entry.userName, entry.groupName, entry.servicePrincipalName).name(request),
          entry.permissionLevel,
          BinaryOperator.maxBy(Comparator.naturalOrder()));
    }
    pipelines(request).share(request.path(ID), levels, replace);
    return shown(request, Shapes.ifStillVisible(() -> grants(request)));
  }

  private static PipelinePermissions shown(Request request, List<PipelineGrant> grants) {
    Map<Who, List<Permission>> held = new LinkedHashMap<>();
    for (PipelineGrant grant : grants) {
      held.computeIfAbsent(Who.of(grant.principal()), who -> new ArrayList<>())
          .add(
              new Permission(
                  grant.level(),
                  grant.inherited(),
                  grant.inherited() ? List.of(CONTAINER) : List.of()));
    }
    List<Access> list = new ArrayList<>();
    held.forEach(
        (who, all) ->
            list.add(new Access(who.userName(), who.groupName(), who.servicePrincipalName(), all)));
    return new PipelinePermissions(CONTAINER + request.path(ID), "pipelines", list);
  }

  private static PermissionLevels levels(Request request) {
    pipelines(request).get(request.path(ID));
    return new PermissionLevels(
        Stream.of(Level.values())
            .map(level -> new PermissionLevel(level, level.description()))
            .toList());
  }
}
