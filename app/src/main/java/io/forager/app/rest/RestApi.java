package io.forager.app.rest;

import io.forager.app.http.Credentials;
import io.forager.app.http.Route;
import io.forager.metastore.internal.Metastore;
import java.util.List;

/** The table of the API's routes. */
public final class RestApi {
  private RestApi() {}

  public static List<Route> routes(Metastore metastore, Credentials credentials) {
    return new OAuthRoutes(metastore, credentials).routes();
  }
}
