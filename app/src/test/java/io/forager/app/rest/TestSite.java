package io.forager.app.rest;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.core.DatabricksConfig;
import com.databricks.sdk.core.PatCredentialsProvider;
import com.databricks.sdk.core.commons.CommonsHttpClient;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.forager.app.http.Credentials;
import io.forager.app.http.Route;
import io.forager.app.http.Site;
import io.forager.app.http.WebServer;
import io.forager.catalog.Catalog;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.scan.Warehouse;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The REST API of a home, on a free loopback port, and its clients. */
public final class TestSite implements AutoCloseable {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  /** A status, and the JSON that came with it. */
  public record Reply(int status, JsonNode json) {
    public String message() {
      return json.path("message").asText();
    }
  }

  final Settings settings;
  final Metastore metastore;
  final List<Route> routes;
  private final WebServer web;
  private final Warehouse warehouse;
  private final Session admin;

  public TestSite(Path folder, Map<String, String> overrides) {
    Path home = Home.prepare(folder);
    Map<String, String> all = new HashMap<>(overrides);
    all.put(WebServer.PORT, "0");
    settings = Home.settings(home, all);
    metastore = Metastore.open(home, settings);
    Credentials credentials = new Credentials(metastore.authenticator());
    routes = RestApi.routes(metastore, credentials);
    web = new WebServer(settings, List.of());
    web.open(() -> new Site(metastore, credentials, Credentials.Sessions.NONE, routes));
    warehouse = Warehouse.embedded(home);
    admin = new Session(warehouse);
  }

  String uri() {
    return web.uri();
  }

  Catalog catalog() {
    return warehouse.catalog();
  }

  void administer(String script) {
    for (SqlText statement : SqlText.split(script)) {
      try (Result result = admin.execute(statement, List.of())) {
        result.forEach(batch -> {});
      }
    }
  }

  String token(String principal) {
    return catalog().principals().createToken(principal, 3600, "");
  }

  String id(String principal) {
    return Long.toString(catalog().principals().find(principal).id());
  }

  /** Never resolved, so the SDK reads no variable or file and looks for no other credentials. */
  DatabricksConfig config() {
    return new DatabricksConfig()
        .setHost(uri())
        .setHttpClient(new CommonsHttpClient.Builder().build());
  }

  WorkspaceClient clientWith(String token) {
    return new WorkspaceClient(
        config()
            .setAuthType("pat")
            .setCredentialsProvider(new PatCredentialsProvider())
            .setToken(token));
  }

  WorkspaceClient client(String principal) {
    return clientWith(token(principal));
  }

  public Reply call(String token, String method, String address, String body)
      throws IOException, InterruptedException {
    HttpResponse<String> response = send("Bearer " + token, method, address, body);
    return new Reply(response.statusCode(), new ObjectMapper().readTree(response.body()));
  }

  HttpResponse<String> send(String authorization, String method, String address, String body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(uri() + address))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  @Override
  public void close() {
    try (metastore;
        warehouse;
        web) {
      web.shut();
    }
  }
}
