package io.forager.app.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.catalog.secret.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Secret scopes, their secrets and their ACLs. */
final class SecretRoutes {
  private static final String PREFIX = "/api/2.0/secrets/";
  private static final String SCOPE = "scope";
  private static final String SCOPE_HELP = "The scope's name";
  private static final String MANAGE = "MANAGE on the scope";

  enum Backend {
    DATABRICKS
  }

  record NewScope(
      String scope, @Nullable String initialManagePrincipal, @Nullable Backend scopeBackendType) {}

  record ScopeName(String scope) {}

  record ScopeInfo(String name, Backend backendType) {}

  record ScopeList(List<ScopeInfo> scopes) {}

  record NewSecret(
      String scope, String key, @Nullable String stringValue, byte @Nullable [] bytesValue) {
    byte[] value() {
      if (stringValue != null && bytesValue == null) {
        return stringValue.getBytes(UTF_8);
      }
      if (stringValue == null && bytesValue != null) {
        return bytesValue;
      }
      throw Request.invalid("Give exactly one of string_value and bytes_value");
    }
  }

  record SecretName(String scope, String key) {}

  record SecretKey(String key, long lastUpdatedTimestamp) {}

  record SecretList(List<SecretKey> secrets) {}

  record SecretValue(String key, byte[] value) {}

  record NewAcl(String scope, String principal, Secrets.Level permission) {}

  record AclName(String scope, String principal) {}

  record AclItem(String principal, Secrets.Level permission) {}

  record AclList(List<AclItem> items) {}

  private SecretRoutes() {}

  static List<Route> routes() {
    return List.of(
        Route.post(PREFIX + "scopes/create", "Create a scope, managed by its creator or by users")
            .needs("Any principal")
            .takes(
                NewScope.class,
                (request, given) ->
                    secrets(request).createScope(given.scope, given.initialManagePrincipal)),
        Route.post(PREFIX + "scopes/delete", "Delete a scope and its secrets")
            .needs(MANAGE)
            .takes(ScopeName.class, (request, given) -> secrets(request).deleteScope(given.scope)),
        Route.get(PREFIX + "scopes/list", "List the scopes")
            .needs("Any principal")
            .gives(ScopeList.class, SecretRoutes::scopes),
        Route.post(PREFIX + "put", "Store a secret")
            .needs("WRITE on the scope")
            .takes(
                NewSecret.class,
                (request, given) -> secrets(request).put(given.scope, given.key, given.value())),
        Route.post(PREFIX + "delete", "Delete a secret")
            .needs("WRITE on the scope")
            .takes(
                SecretName.class,
                (request, given) -> secrets(request).delete(given.scope, given.key)),
        Route.get(PREFIX + "list", "List a scope's keys")
            .needs("READ on the scope")
            .query(SCOPE, SCOPE_HELP)
            .gives(SecretList.class, SecretRoutes::keys),
        Route.get(PREFIX + "get", "Get a secret's value; the read is audited")
            .needs("READ on the scope")
            .query(SCOPE, SCOPE_HELP)
            .query("key", "The secret's name")
            .gives(SecretValue.class, SecretRoutes::value),
        Route.post(PREFIX + "acls/put", "Set a principal's level on a scope")
            .needs(MANAGE)
            .takes(
                NewAcl.class,
                (request, given) ->
                    secrets(request).putAcl(given.scope, given.principal, given.permission)),
        Route.post(PREFIX + "acls/delete", "Take away a principal's level")
            .needs(MANAGE)
            .takes(
                AclName.class,
                (request, given) -> secrets(request).deleteAcl(given.scope, given.principal)),
        Route.get(PREFIX + "acls/get", "Get a principal's own level")
            .needs(MANAGE)
            .query(SCOPE, SCOPE_HELP)
            .query("principal", "The principal's name")
            .gives(
                AclItem.class,
                request ->
                    item(
                        secrets(request)
                            .acl(request.required(SCOPE), request.required("principal")))),
        Route.get(PREFIX + "acls/list", "List a scope's ACL")
            .needs(MANAGE)
            .query(SCOPE, SCOPE_HELP)
            .gives(AclList.class, SecretRoutes::acls));
  }

  private static Secrets secrets(Request request) {
    return request.service(Secrets.class);
  }

  private static ScopeList scopes(Request request) {
    return new ScopeList(
        secrets(request).scopes().stream()
            .map(scope -> new ScopeInfo(scope.name(), Backend.DATABRICKS))
            .toList());
  }

  private static SecretList keys(Request request) {
    return new SecretList(
        secrets(request).keys(request.required(SCOPE)).stream()
            .map(key -> new SecretKey(key.name(), key.updatedMillis()))
            .toList());
  }

  private static SecretValue value(Request request) {
    String key = request.required("key");
    return new SecretValue(key, secrets(request).getBytes(request.required(SCOPE), key));
  }

  private static AclList acls(Request request) {
    return new AclList(
        secrets(request).acls(request.required(SCOPE)).stream().map(SecretRoutes::item).toList());
  }

  private static AclItem item(Secrets.Acl acl) {
    return new AclItem(acl.principal(), acl.level());
  }
}
