package io.forager.app.http;

import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.service.Requester;
import java.util.List;

/**
 * What the HTTP port serves once the metastore is open.
 *
 * @param routes of two that match a request, the earlier answers
 */
public record Site(
    Metastore metastore,
    Credentials credentials,
    Credentials.Sessions sessions,
    List<Route> routes) {

  void signIn(Request request) {
    request.actFor(new Requester(metastore, credentials.callerOf(request, sessions)));
  }
}
