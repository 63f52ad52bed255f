package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.catalog.access.Governance;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Privileges on catalogs and what they hold, as Unity Catalog shows them. */
final class GrantRoutes {
  private static final String SECURABLE = "permissions/{securable_type}/{full_name}";
  private static final String DIRECT = CatalogRoutes.PREFIX + SECURABLE;
  private static final String SEEING =
      "Shows all to who may grant on the object, and to others who see it their own";

  record PrivilegeChange(String principal, List<String> add, List<String> remove) {}

  record PrivilegeChanges(List<PrivilegeChange> changes) {}

  /** Apart from the others, so that a client does not take it for one on the whole table. */
  record PartitionGrant(String principal, Privilege privilege, Map<String, String> partition) {}

  record Assignment(String principal, List<Privilege> privileges) {}

  record Assignments(List<Assignment> privilegeAssignments, List<PartitionGrant> partitionGrants) {}

  record EffectivePrivilege(
      Privilege privilege,
      Securable.@Nullable Kind inheritedFromType,
      @Nullable String inheritedFromName) {}

  record EffectiveAssignment(String principal, List<EffectivePrivilege> privileges) {}

  record EffectiveAssignments(
      List<EffectiveAssignment> privilegeAssignments, List<PartitionGrant> partitionGrants) {}

  private GrantRoutes() {}

  static List<Route> routes() {
    return List.of(
        Route.get(DIRECT, "Get the grants on a metastore, catalog, schema, table or other object")
            .needs(SEEING)
            .query("principal", "Only the grants to this principal")
            .gives(Assignments.class, request -> direct(request, grants(request))),
        Route.patch(DIRECT, "Revoke and then grant privileges, all or none")
            .needs("Ownership or MANAGE of the object or what holds it, or a metastore admin")
            .turns(PrivilegeChanges.class, Assignments.class, GrantRoutes::change),
        Route.get(
                CatalogRoutes.PREFIX + "effective-" + SECURABLE,
                "Get the grants on an object, with those that it inherits")
            .needs(SEEING)
            .query("principal", "Only the grants to this principal and its groups")
            .gives(EffectiveAssignments.class, GrantRoutes::effective));
  }

  private static Securable securable(Request request) {
    String type = request.path("securable_type");
    String name = request.path("full_name");
    Securable.Kind kind =
        type.matches("(?i)view|materialized_view|streaming_table")
            ? Securable.Kind.TABLE
            : Shapes.constant(Securable.Kind.class, "securable type", type);
    return switch (kind) {
      case METASTORE -> Securable.METASTORE;
      case SCHEMA, TABLE, FUNCTION -> CatalogRoutes.securable(kind, name);
      default -> Securable.named(kind, name);
    };
  }

  private static List<Grant> grants(Request request) {
    return request
        .service(Governance.class)
        .grants(securable(request), request.query("principal").orElse(null));
  }

  private static Assignments change(Request request, PrivilegeChanges given) {
    Securable on = securable(request);
    List<Grant> added = new ArrayList<>();
    List<Grant> removed = new ArrayList<>();
    for (PrivilegeChange change : given.changes) {
      Function<String, Grant> grant =
          name ->
              new Grant(change.principal, Shapes.constant(Privilege.class, "privilege", name), on);
      added.addAll(change.add.stream().map(grant).toList());
      removed.addAll(change.remove.stream().map(grant).toList());
    }
    request.atomically(
        Governance.class,
        governance -> {
          governance.revoke(removed);
          governance.grant(added);
          return true;
        });
    boolean changed = !added.isEmpty() || !removed.isEmpty();
    return direct(
        request, changed ? Shapes.ifStillVisible(() -> grants(request)) : grants(request));
  }

  private static Assignments direct(Request request, List<Grant> all) {
    Securable on = securable(request);
    List<Grant> grants =
        all.stream()
            .filter(grant -> grant.on().equals(on))
            .filter(
                grant ->
                    request.query("principal").stream()
                        .allMatch(grant.principal()::equalsIgnoreCase))
            .toList();
    return new Assignments(
        byPrincipal(grants, Grant::privilege, Assignment::new), onPartitions(grants));
  }

  private static EffectiveAssignments effective(Request request) {
    Securable on = securable(request);
    List<Grant> grants = grants(request);
    return new EffectiveAssignments(
        byPrincipal(
            grants,
            grant ->
                grant.on().equals(on)
                    ? new EffectivePrivilege(grant.privilege(), null, null)
                    : new EffectivePrivilege(
                        grant.privilege(), grant.on().kind(), grant.on().fullName()),
            EffectiveAssignment::new),
        onPartitions(grants));
  }

  private static <P, A> List<A> byPrincipal(
      List<Grant> grants, Function<Grant, P> privilege, BiFunction<String, List<P>, A> assignment) {
    return grants.stream()
        .filter(grant -> grant.partition().isEmpty())
        .collect(
            Collectors.groupingBy(
                Grant::principal, TreeMap::new, Collectors.mapping(privilege, Collectors.toList())))
        .entrySet()
        .stream()
        .map(held -> assignment.apply(held.getKey(), held.getValue()))
        .toList();
  }

  private static List<PartitionGrant> onPartitions(List<Grant> grants) {
    return grants.stream()
        .filter(grant -> !grant.partition().isEmpty())
        .map(grant -> new PartitionGrant(grant.principal(), grant.privilege(), grant.partition()))
        .toList();
  }
}
