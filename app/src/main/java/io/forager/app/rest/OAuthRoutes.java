package io.forager.app.rest;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.forager.app.http.Credentials;
import io.forager.app.http.Request;
import io.forager.app.http.Response;
import io.forager.app.http.Route;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Token;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.service.Services;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** OAuth's client credentials grant: a service principal trades its secret for an hour's token. */
final class OAuthRoutes {
  static final String TOKEN_PATH = "/oidc/v1/token";
  private static final String GRANT = "client_credentials";
  private static final Duration LIFETIME = Duration.ofHours(1);
  private static final int MAX_REMEMBERED = 10_000;

  record Endpoints(
      String issuer,
      String tokenEndpoint,
      String authorizationEndpoint,
      List<String> grantTypesSupported,
      List<String> tokenEndpointAuthMethodsSupported) {}

  record AccessToken(String accessToken, String tokenType, long expiresIn, String scope) {}

  /** A failure as RFC 6749 has it, and as the rest of the API has it. */
  record Refusal(String error, String errorDescription, String errorCode, String message) {}

  private record Issued(String secret, Token token) {}

  private final Metastore metastore;
  private final Credentials credentials;

  /** Clients of one secret share a token, so that a busy one stays within the limit on tokens. */
  private final Cache<Caller, Issued> issued =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .expireAfterWrite(LIFETIME.dividedBy(4))
          .maximumSize(MAX_REMEMBERED)
          .build();

  OAuthRoutes(Metastore metastore, Credentials credentials) {
    this.metastore = metastore;
    this.credentials = credentials;
  }

  List<Route> routes() {
    return List.of(
        Route.get("/oidc/.well-known/oauth-authorization-server", "Find the token endpoint")
            .needsNoSignIn()
            .gives(Endpoints.class, OAuthRoutes::endpoints),
        Route.post(
                TOKEN_PATH,
                "Get an access token: send the form grant_type=client_credentials, with the"
                    + " application ID and a secret as Basic credentials")
            .needsNoSignIn()
            .answers(this::exchange));
  }

  private static Endpoints endpoints(Request request) {
    String origin = request.origin();
    // Databricks' clients insist on an authorization endpoint, which this grant never calls.
    return new Endpoints(
        origin + "/oidc",
        origin + TOKEN_PATH,
        origin + "/oidc/v1/authorize",
        List.of(GRANT),
        List.of("client_secret_basic", "client_secret_post"));
  }

  private Response exchange(Request request) {
    Map<String, String> form = request.form();
    if (!GRANT.equals(form.get("grant_type"))) {
      String message = "The only grant_type is " + GRANT;
      return Response.json(
              new Refusal("unsupported_grant_type", message, "INVALID_PARAMETER_VALUE", message))
          .withStatus(HttpURLConnection.HTTP_BAD_REQUEST);
    }
    try {
      Credentials.Basic client =
          Credentials.Basic.of(request)
              .orElse(
                  new Credentials.Basic(
                      form.getOrDefault("client_id", ""), form.getOrDefault("client_secret", "")));
      Issued token = tokenFor(credentials.byToken(request, client.user(), client.secret()));
      long seconds = (token.token().expiresMillis() - System.currentTimeMillis()) / 1000;
      return Response.json(new AccessToken(token.secret(), "Bearer", seconds, "all-apis"));
    } catch (ForagerException e) {
      if (e.code() != ErrorCode.AUTHENTICATION_FAILED) {
        throw e;
      }
      return Response.json(
              new Refusal("invalid_client", e.getMessage(), "UNAUTHENTICATED", e.getMessage()))
          .withStatus(HttpURLConnection.HTTP_UNAUTHORIZED);
    }
  }

  private Issued tokenFor(Caller client) {
    Principals principals = Services.of(Principals.class, new Requester(metastore, client));
    Issued earlier = issued.getIfPresent(client);
    if (earlier != null && !principals.tokens().contains(earlier.token())) {
      issued.asMap().remove(client, earlier);
    }
    return issued.get(
        client,
        absent -> {
          Principals.NewToken made =
              principals.issueToken(client.name(), LIFETIME.toSeconds(), "OAuth access token");
          return new Issued(made.secret(), made.token());
        });
  }
}
