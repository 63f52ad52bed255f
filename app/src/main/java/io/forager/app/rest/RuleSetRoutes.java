package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Governance;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.access.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A service principal's manager and user roles, which are its MANAGE and USE privileges. */
final class RuleSetRoutes {
  private static final String PREFIX = "/api/2.0/preview/accounts/access-control/";
  private static final String NAME_FORM =
      "accounts/ACCOUNT/servicePrincipals/APPLICATION_ID/ruleSets/default";
  private static final Pattern NAME =
      Pattern.compile("accounts/[^/]*/servicePrincipals/(.+)/ruleSets/default");
  private static final Map<String, Privilege> ROLES =
      new TreeMap<>(
          Map.of(
              "roles/servicePrincipal.manager", Privilege.MANAGE,
              "roles/servicePrincipal.user", Privilege.USE));

  record GrantRule(String role, List<String> principals) {}

  record RuleSet(@Nullable String name, @Nullable String etag, List<GrantRule> grantRules) {}

  record RuleSetChange(String name, RuleSet ruleSet) {}

  record RoleName(String name) {}

  record RoleList(List<RoleName> roles) {}

  private RuleSetRoutes() {}

  static List<Route> routes() {
    return List.of(
        Route.get(PREFIX + "rule-sets", "Get who holds a service principal's roles")
            .needs("Shows all to its managers and to admins, and to others their own")
            .query("name", NAME_FORM + ", with any ACCOUNT")
            .gives(RuleSet.class, RuleSetRoutes::get),
        Route.put(PREFIX + "rule-sets", "Replace who holds its roles; a stale etag is a conflict")
            .needs("Its manager, or an admin")
            .turns(RuleSetChange.class, RuleSet.class, RuleSetRoutes::replace),
        Route.get(PREFIX + "assignable-roles", "List the roles")
            .needs("Any principal")
            .gives(
                RoleList.class,
                request -> new RoleList(ROLES.keySet().stream().map(RoleName::new).toList())));
  }

  private static RuleSet get(Request request) {
    String name = request.required("name");
    return shown(request, name, request.service(Governance.class).grants(subject(name), null));
  }

  private static RuleSet replace(Request request, RuleSetChange change) {
    Securable subject = subject(change.name);
    if (change.ruleSet.name != null && !subject(change.ruleSet.name).equals(subject)) {
      throw Request.invalid("name and rule_set.name are of different service principals");
    }
    List<Grant> wanted = new ArrayList<>();
    for (GrantRule rule : change.ruleSet.grantRules) {
      Privilege privilege = ROLES.get(rule.role);
      if (privilege == null) {
        throw Request.invalid("'" + rule.role + "' is no role; use one of " + ROLES.keySet());
      }
      rule.principals.forEach(
          each -> wanted.add(new Grant(holder(request, each), privilege, subject)));
    }
    String etag = Objects.requireNonNullElse(change.ruleSet.etag, "");
    request.atomically(
        Governance.class,
        governance -> {
          List<Grant> before = governance.grants(subject, null);
          // First, so that one who may not change them is told that, and not of a conflict.
          governance.replaceGrants(subject, wanted);
          if (!etag.isEmpty() && !etag.equals(etag(before))) {
            throw new ForagerException(
                ErrorCode.CONFLICT, "The rule set has changed since that etag; get it again");
          }
          return true;
        });
    return shown(request, change.name, wanted);
  }

  private static Securable subject(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      throw Request.invalid("'" + name + "' is not a rule set's name, as in " + NAME_FORM);
    }
    return Securable.named(Securable.Kind.SERVICE_PRINCIPAL, parts.group(1));
  }

  private static String holder(Request request, String reference) {
    for (Principal.Kind kind : Principal.Kind.values()) {
      if (reference.startsWith(prefix(kind))) {
        return Who.checked(request, kind, reference.substring(prefix(kind).length()));
      }
    }
    throw Request.invalid(
        "'" + reference + "' must begin with users/, groups/ or servicePrincipals/");
  }

  private static String prefix(Principal.Kind kind) {
    return switch (kind) {
      case USER -> "users/";
      case GROUP -> "groups/";
      case SERVICE_PRINCIPAL -> "servicePrincipals/";
    };
  }

  private static RuleSet shown(Request request, String name, List<Grant> grants) {
    Principals principals = request.service(Principals.class);
    List<GrantRule> rules = new ArrayList<>();
    ROLES.forEach(
        (role, privilege) -> {
          List<String> holders =
              grants.stream()
                  .filter(grant -> grant.privilege() == privilege)
                  .flatMap(grant -> Stream.ofNullable(principals.find(grant.principal())))
                  .map(holder -> prefix(holder.kind()) + holder.name())
                  .distinct()
                  .toList();
          if (!holders.isEmpty()) {
            rules.add(new GrantRule(role, holders));
          }
        });
    return new RuleSet(name, etag(grants), rules);
  }

  private static String etag(List<Grant> grants) {
    return Secrets.digest(
        grants.stream()
            .map(grant -> grant.privilege() + " " + grant.principal().toLowerCase(Locale.ROOT))
            .distinct()
            .sorted()
            .collect(Collectors.joining("\n")));
  }
}
