package io.forager.app.rest;

import io.forager.app.http.Credentials;
import io.forager.app.http.Response;
import io.forager.app.http.Route;
import io.forager.metastore.internal.Metastore;
import java.util.ArrayList;
import java.util.List;

/** The table of the API's routes. */
public final class RestApi {
  /** Routes that the reference shows under one heading. */
  record Section(String title, List<Route> routes) {}

  private RestApi() {}

  /** The API, and its reference. */
  public static List<Route> routes(Metastore metastore, Credentials credentials) {
    List<Section> sections =
        List.of(
            new Section("Pipelines", PipelineRoutes.routes()),
            new Section("Updates and events", UpdateRoutes.routes()),
            new Section("Pipeline permissions", PipelinePermissionRoutes.routes()),
            new Section("Source files", WorkspaceRoutes.routes()),
            new Section("Secrets", SecretRoutes.routes()),
            new Section("Users, groups and service principals", ScimRoutes.routes()),
            new Section("Roles on service principals", RuleSetRoutes.routes()),
            new Section("Tokens and OAuth secrets", TokenRoutes.routes()),
            new Section("OAuth", new OAuthRoutes(metastore, credentials).routes()),
            new Section("Grants", GrantRoutes.routes()),
            new Section("Catalogs, schemas and tables", CatalogRoutes.routes()));
    List<Route> routes = new ArrayList<>();
    sections.forEach(section -> routes.addAll(section.routes));
    routes.add(
        Route.get(OpenApi.PATH, "Describe the API to programs")
            .needsNoSignIn()
            .answers(request -> Response.json(new OpenApi().describe(sections))));
    routes.add(
        Route.get("/api/docs", "Describe the API to people")
            .needsNoSignIn()
            .answers(request -> ReferencePage.of(sections)));
    routes.add(ReferencePage.style());
    return List.copyOf(routes);
  }
}
