package io.forager.app.console;

import io.forager.app.gateway.SqlService;
import io.forager.app.http.Credentials;
import io.forager.app.http.Route;
import java.util.List;
import java.util.stream.Stream;

/** The web console; see docs/console.md. Its pages call the REST API wherever that has a route. */
public final class WebConsole {
  private final BrowserSessions sessions;
  private final SqlRoutes sql;

  public WebConsole(Credentials credentials, SqlService service) {
    sessions = new BrowserSessions(credentials);
    sql = new SqlRoutes(service, sessions);
  }

  /** Lets a browser that has signed in call every route. */
  public Credentials.Sessions sessions() {
    return sessions;
  }

  public List<Route> routes() {
    return Stream.of(StaticFiles.routes(), sessions.routes(), sql.routes(), PipelineViews.routes())
        .flatMap(List::stream)
        .toList();
  }
}
