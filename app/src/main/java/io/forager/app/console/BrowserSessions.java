package io.forager.app.console;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import io.forager.app.http.Credentials;
import io.forager.app.http.Request;
import io.forager.app.http.Response;
import io.forager.app.http.Route;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Permissions;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.SessionIdentity;
import io.forager.metastore.internal.model.Caller;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Signs browsers in. A session takes two secrets: a cookie, which no script can read, and a header,
 * which no other origin can send. So neither a forged request nor a server on another port of the
 * host, which is sent the cookie, can use it.
 */
final class BrowserSessions implements Credentials.Sessions {
  private static final String PATH = "/console/session";
  private static final String PROOF_HEADER = "X-Forager-Csrf";
  private static final Duration LIFETIME = Duration.ofHours(12);
  private static final int MAX_SESSIONS = 10_000;

  record SignIn(@Nullable String user, String secret) {}

  record Proof(String csrf) {}

  record User(String name, boolean workspaceAdmin, boolean metastoreAdmin) {}

  private record Visit(Caller caller, String proof, Editors editors) {
    boolean isProvedBy(String given) {
      return MessageDigest.isEqual(
          given.getBytes(StandardCharsets.UTF_8), proof.getBytes(StandardCharsets.UTF_8));
    }
  }

  private final Credentials credentials;
  private final Cache<String, Visit> visits =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .expireAfterWrite(LIFETIME)
          .maximumSize(MAX_SESSIONS)
          .removalListener(BrowserSessions::ended)
          .build();

  BrowserSessions(Credentials credentials) {
    this.credentials = credentials;
  }

  List<Route> routes() {
    return List.of(
        Route.post(PATH, "Signs in").needsNoSignIn().answers(this::signIn),
        Route.get(PATH, "Who has signed in")
            .needs("Anyone")
            .gives(User.class, BrowserSessions::user),
        Route.delete(PATH, "Signs out").needs("Anyone").answers(this::signOut));
  }

  @Override
  public Optional<Caller> callerOf(Request request) {
    return visit(request).map(Visit::caller);
  }

  /** The SQL editors of the browser that sent the request. */
  Editors editors(Request request) {
    return visit(request)
        .filter(visit -> visit.caller.name().equals(request.caller().name()))
        .map(Visit::editors)
        .orElseThrow(() -> Request.invalid("Only a browser that has signed in has editors"));
  }

  private Optional<Visit> visit(Request request) {
    Optional<Visit> visit = request.cookie(cookieName(request)).map(visits::getIfPresent);
    if (visit.isPresent() && !visit.get().isProvedBy(proof(request))) {
      throw forged();
    }
    return visit;
  }

  /** Another site's form cannot set the header, and its scripts are given no leave to. */
  private static String proof(Request request) {
    if (!request.header("Sec-Fetch-Site").orElse("same-origin").equals("same-origin")) {
      throw forged();
    }
    return request.header(PROOF_HEADER).orElseThrow(BrowserSessions::forged);
  }

  private Response signIn(Request request) {
    // Any value does here. It keeps other sites from signing the browser in as someone else.
    proof(request);
    SignIn given = request.body(SignIn.class);
    Caller caller =
        credentials.signIn(request, Objects.requireNonNullElse(given.user, ""), given.secret);
    forget(request);
    String id = UUID.randomUUID().toString();
    Visit visit = new Visit(caller, UUID.randomUUID().toString(), new Editors());
    visits.put(id, visit);
    return withCookie(Response.json(new Proof(visit.proof)), request, id);
  }

  private Response signOut(Request request) {
    forget(request);
    return withCookie(Response.json(new Route.Empty()), request, "; Max-Age=0");
  }

  private void forget(Request request) {
    request.cookie(cookieName(request)).ifPresent(visits::invalidate);
  }

  private static void ended(@Nullable String id, @Nullable Visit visit, RemovalCause cause) {
    if (visit != null) {
      visit.editors.closeAll();
    }
  }

  private static User user(Request request) {
    SessionIdentity identity = request.service(Permissions.class).identity();
    return new User(
        identity.name(),
        identity.groups().contains(Principal.WORKSPACE_ADMINS),
        identity.groups().contains(Principal.METASTORE_ADMINS));
  }

  private static Response withCookie(Response response, Request request, String value) {
    return response.withHeader(
        "Set-Cookie",
        "%s=%s; Path=/; HttpOnly; SameSite=Strict%s"
            .formatted(cookieName(request), value, request.isSecure() ? "; Secure" : ""));
  }

  /** Cookies ignore ports, so the name tells two servers on one host apart. */
  private static String cookieName(Request request) {
    String host = request.header("Host").orElse("");
    String port = host.substring(host.lastIndexOf(':') + 1);
    return "forager_session" + (port.matches("\\d{1,5}") ? "_" + port : "");
  }

  private static ForagerException forged() {
    return new ForagerException(
        ErrorCode.PERMISSION_DENIED,
        "PERMISSION_DENIED: the request does not come from the console's page, since it lacks the"
            + " right "
            + PROOF_HEADER
            + " header. A program sends 'Authorization: Bearer TOKEN' instead");
  }
}
