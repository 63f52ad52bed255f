package io.forager.app.server;

import io.forager.app.http.Credentials;
import io.forager.app.http.Site;
import io.forager.app.http.WebServer;
import io.forager.app.rest.RestApi;
import io.forager.metastore.internal.Metastore;

/** The REST API on the HTTP port. Closing it lets the calls under way finish. */
public final class Website implements AutoCloseable {
  private final WebServer web;

  public Website(WebServer web, Metastore metastore) {
    this.web = web;
    web.open(
        () -> {
          Credentials credentials = new Credentials(metastore.authenticator());
          return new Site(
              metastore,
              credentials,
              Credentials.Sessions.NONE,
              RestApi.routes(metastore, credentials));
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
