package io.forager.app.console;

import io.forager.app.gateway.ServedSession;
import io.forager.app.gateway.SqlService;
import io.forager.app.http.Request;
import io.forager.app.http.Response;
import io.forager.app.http.Route;
import io.forager.app.query.Completions;
import io.forager.metastore.internal.listener.SignedIn;
import io.forager.sql.Control;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs the console's statements in the gateway's sessions, queue and memory. */
final class SqlRoutes {
  private static final String PATH = "/console/sql/";
  private static final String RULE = "The privileges that the statement takes";
  private static final String ANYONE = "Anyone";

  /**
   * A statement, and its place in the editor.
   *
   * @param editor null for a session of the statement's own
   */
  record Statement(
      @Nullable String editor, String text, int line, int column, List<String> parameters) {
    SqlText sql() {
      return new SqlText(text, line, Math.max(1, column));
    }
  }

  record Editor(String editor) {}

  record Script(String text) {}

  record Statements(List<SqlText> statements) {}

  record Typing(String editor, String text, int cursor) {}

  record Keywords(List<String> keywords) {}

  private final SqlService service;
  private final BrowserSessions browsers;

  SqlRoutes(SqlService service, BrowserSessions browsers) {
    this.service = service;
    this.browsers = browsers;
  }

  List<Route> routes() {
    return List.of(
        Route.get(PATH + "keywords", "Lists the keywords")
            .needs(ANYONE)
            .gives(Keywords.class, request -> new Keywords(SqlText.keywords())),
        Route.post(PATH + "split", "Finds a script's statements")
            .needs(ANYONE)
            .turns(
                Script.class,
                Statements.class,
                (request, script) -> new Statements(SqlText.split(script.text))),
        Route.post(PATH + "open", "Starts an editor's session")
            .needs(ANYONE)
            .gives(
                Editor.class, request -> new Editor(browsers.editors(request).add(open(request)))),
        Route.post(PATH + "run", "Runs a statement, and gives its first rows")
            .needs(RULE)
            .turns(Statement.class, Preview.class, this::run),
        Route.post(PATH + "csv", "Runs a query, and gives all its rows")
            .needs(RULE)
            .answers(this::csv),
        Route.post(PATH + "complete", "Offers names for the word at the cursor")
            .needs(ANYONE)
            .turns(Typing.class, Completions.class, this::complete),
        Route.post(PATH + "cancel", "Stops an editor's statement")
            .needs(ANYONE)
            .takes(
                Editor.class,
                (request, given) -> browsers.editors(request).get(given.editor).cancel()),
        Route.post(PATH + "close", "Ends an editor's session")
            .needs(ANYONE)
            .takes(
                Editor.class, (request, given) -> browsers.editors(request).close(given.editor)));
  }

  private Preview run(Request request, Statement statement) {
    return inSession(
        request,
        statement.editor,
        (session, control) -> {
          long start = System.nanoTime();
          try (Result result = session.execute(statement.sql(), statement.parameters, control)) {
            return Preview.of(result, session, start, statement.editor != null);
          }
        });
  }

  private Response csv(Request request) {
    Statement query = request.body(Statement.class);
    return inSession(
        request,
        query.editor,
        (session, control) -> {
          if (!session.givesRows(query.sql())) {
            throw Request.invalid("Only a statement that gives rows can be downloaded");
          }
          try (Result result = session.execute(query.sql(), query.parameters, control)) {
            return CsvDownload.of(result);
          }
        });
  }

  private Completions complete(Request request, Typing typing) {
    if (typing.cursor < 0 || typing.cursor > typing.text.length()) {
      throw Request.invalid("The cursor is outside the text");
    }
    return inSession(
        request,
        typing.editor,
        (session, control) -> Completions.at(session, typing.text, typing.cursor));
  }

  private <T> T inSession(
      Request request, @Nullable String editor, BiFunction<Session, Control, T> work) {
    if (editor != null) {
      return browsers.editors(request).get(editor).run(work);
    }
    try (ServedSession session = open(request)) {
      return session.run(work);
    }
  }

  private ServedSession open(Request request) {
    return service.open(
        new SignedIn(request.caller(), SignedIn.Proof.PASSWORD_OR_TOKEN, request.address()));
  }
}
