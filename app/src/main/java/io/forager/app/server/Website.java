package io.forager.app.server;

import io.forager.app.console.WebConsole;
import io.forager.app.gateway.SqlService;
import io.forager.app.http.Credentials;
import io.forager.app.http.Route;
import io.forager.app.http.Site;
import io.forager.app.http.WebServer;
import io.forager.app.rest.RestApi;
import io.forager.metastore.internal.Metastore;
import java.util.ArrayList;
import java.util.List;

/** The REST API and the console on the HTTP port. Closing it lets the calls under way finish. */
public final class Website implements AutoCloseable {
  private final WebServer web;

  public Website(WebServer web, Metastore metastore, SqlService sql) {
    this.web = web;
    web.open(
        () -> {
          Credentials credentials = new Credentials(metastore.authenticator());
          WebConsole console = new WebConsole(credentials, sql);
          List<Route> routes = new ArrayList<>(RestApi.routes(metastore, credentials));
          routes.addAll(console.routes());
          return new Site(metastore, credentials, console.sessions(), routes);
        });
  }

  @Override
  public void close() {
    web.shut();
  }

  public String uri() {
    return web.uri();
  }
}
