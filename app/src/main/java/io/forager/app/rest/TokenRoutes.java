package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Token;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Access tokens. A service principal's OAuth secret is one too, known by its comment. */
final class TokenRoutes {
  private static final String OWN = "/api/2.0/token/";
  private static final String MANAGED = "/api/2.0/token-management/";
  private static final String SECRETS =
      "/api/2.0/accounts/servicePrincipals/{id}/credentials/secrets";
  private static final String SECRET_COMMENT = "OAuth secret";
  private static final String HOLDER_OR_MANAGER = "Its holder, or who may change that principal";
  private static final String ITSELF_OR_MANAGER = "The service principal, or who may change it";
  private static final Duration TOKEN_LIFETIME = Duration.ofDays(90);
  private static final Duration SECRET_LIFETIME = Duration.ofDays(730);

  record TokenOptions(
      @Nullable String applicationId,
      @Nullable Long lifetimeSeconds,
      @Nullable String comment,
      @Nullable Unsupported scopes) {}

  record TokenInfo(
      String tokenId, String ownerName, long creationTime, long expiryTime, String comment) {}

  record CreatedToken(String tokenValue, TokenInfo tokenInfo) {}

  record TokenList(List<TokenInfo> tokenInfos) {}

  record TokenId(String tokenId) {}

  /** The lifetime is in seconds, as in {@code 3600s}. */
  record OAuthSecretOptions(@Nullable String lifetime) {}

  record OAuthSecret(
      String id, @Nullable String secret, String status, String createTime, String expireTime) {}

  record OAuthSecretList(List<OAuthSecret> secrets) {}

  private TokenRoutes() {}

  static List<Route> routes() {
    return List.of(
        Route.post(
                OWN + "create", "Make a token, which cannot outlive the one that the caller shows")
            .needs("Any principal, for itself")
            .turns(
                TokenOptions.class,
                CreatedToken.class,
                (request, options) -> create(request, request.caller().name(), options)),
        Route.get(OWN + "list", "List the caller's tokens")
            .needs("Any principal, for itself")
            .gives(
                TokenList.class,
                request ->
                    list(request, token -> token.principal().equals(request.caller().name()))),
        Route.post(OWN + "delete", "Revoke a token")
            .needs(HOLDER_OR_MANAGER)
            .takes(TokenId.class, (request, given) -> revoke(request, given.tokenId)),
        Route.post(MANAGED + "on-behalf-of/tokens", "Make a token for a service principal")
            .needs(ITSELF_OR_MANAGER)
            .turns(TokenOptions.class, CreatedToken.class, TokenRoutes::createOnBehalf),
        Route.get(MANAGED + "tokens", "List tokens")
            .needs("Shows those that the caller may revoke")
            .query("created_by_username", "Only the tokens of this principal")
            .gives(
                TokenList.class,
                request ->
                    list(
                        request,
                        token ->
                            request.query("created_by_username").stream()
                                .allMatch(token.principal()::equalsIgnoreCase))),
        Route.delete(MANAGED + "tokens/{token_id}", "Revoke a token")
            .needs(HOLDER_OR_MANAGER)
            .does(request -> revoke(request, request.path("token_id"))),
        Route.post(SECRETS, "Make an OAuth secret for the service principal with this SCIM id")
            .needs(ITSELF_OR_MANAGER)
            .turns(OAuthSecretOptions.class, OAuthSecret.class, TokenRoutes::createSecret),
        Route.get(SECRETS, "List a service principal's OAuth secrets")
            .needs("Shows those that the caller may revoke")
            .gives(OAuthSecretList.class, TokenRoutes::secrets),
        Route.delete(SECRETS + "/{secret_id}", "Revoke an OAuth secret")
            .needs(ITSELF_OR_MANAGER)
            .does(TokenRoutes::revokeSecret));
  }

  private static Principals principals(Request request) {
    return request.service(Principals.class);
  }

  private static CreatedToken create(Request request, String holder, TokenOptions options) {
    Principals.NewToken made =
        principals(request)
            .issueToken(
                holder,
                Objects.requireNonNullElse(options.lifetimeSeconds, TOKEN_LIFETIME.toSeconds()),
                Objects.requireNonNullElse(options.comment, ""));
    return new CreatedToken(made.secret(), info(made.token()));
  }

  private static CreatedToken createOnBehalf(Request request, TokenOptions options) {
    if (options.applicationId == null) {
      throw Request.invalid("Missing required field application_id");
    }
    return create(
        request,
        Who.checked(request, Principal.Kind.SERVICE_PRINCIPAL, options.applicationId),
        options);
  }

  private static TokenList list(Request request, Predicate<Token> wanted) {
    return new TokenList(
        principals(request).tokens().stream().filter(wanted).map(TokenRoutes::info).toList());
  }

  private static void revoke(Request request, String id) {
    if (!id.matches("\\d{1,18}")) {
      throw new ForagerException(ErrorCode.OBJECT_NOT_FOUND, "There is no token " + id);
    }
    principals(request).revokeToken(Long.parseLong(id));
  }

  private static TokenInfo info(Token token) {
    return new TokenInfo(
        Long.toString(token.id()),
        token.principal(),
        token.createdMillis(),
        token.expiresMillis(),
        token.comment());
  }

  private static OAuthSecret createSecret(Request request, OAuthSecretOptions options) {
    long seconds =
        options.lifetime == null
            ? SECRET_LIFETIME.toSeconds()
            : Request.wholeNumber("lifetime", options.lifetime.replaceFirst("s$", ""));
    Principals.NewToken made =
        principals(request).issueToken(servicePrincipal(request), seconds, SECRET_COMMENT);
    return secret(made.token(), made.secret());
  }

  private static OAuthSecretList secrets(Request request) {
    String holder = servicePrincipal(request);
    return new OAuthSecretList(
        principals(request).tokens().stream()
            .filter(token -> isSecretOf(holder, token))
            .map(token -> secret(token, null))
            .toList());
  }

  private static void revokeSecret(Request request) {
    String holder = servicePrincipal(request);
    String id = request.path("secret_id");
    // A token that the caller cannot see is one that the metastore refuses to revoke.
    if (principals(request).tokens().stream()
        .anyMatch(token -> Long.toString(token.id()).equals(id) && !isSecretOf(holder, token))) {
      throw new ForagerException(ErrorCode.OBJECT_NOT_FOUND, holder + " has no secret " + id);
    }
    revoke(request, id);
  }

  private static boolean isSecretOf(String holder, Token token) {
    return token.principal().equals(holder) && token.comment().equals(SECRET_COMMENT);
  }

  private static String servicePrincipal(Request request) {
    return ScimResource.find(
            principals(request), Principal.Kind.SERVICE_PRINCIPAL, request.path("id"))
        .principal()
        .name();
  }

  private static OAuthSecret secret(Token token, @Nullable String value) {
    return new OAuthSecret(
        Long.toString(token.id()),
        value,
        "ACTIVE",
        Shapes.time(token.createdMillis()),
        Shapes.time(token.expiresMillis()));
  }
}
