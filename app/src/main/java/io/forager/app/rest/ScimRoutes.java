package io.forager.app.rest;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.app.rest.Conditions.Condition;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Principals.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** One kind of principal, by SCIM. */
final class ScimRoutes {
  private static final String PREFIX = "/api/2.0/preview/scim/v2/";
  private static final String ANYONE = "Any principal";
  private static final int MAX_COUNT = 10_000;
  private static final String FILTERS =
      "eq, ne, co, sw or ew on id, userName, applicationId, displayName, externalId or active";

  @JsonNaming(PropertyNamingStrategies.LowerCamelCaseStrategy.class)
  record ScimList(
      List<String> schemas,
      @JsonProperty("Resources") List<ScimResource> resources,
      int totalResults,
      long startIndex,
      int itemsPerPage) {}

  record ScimPatch(@JsonProperty("Operations") List<ScimEdit.ScimOperation> operations) {}

  private final Principal.Kind kind;

  private ScimRoutes(Principal.Kind kind) {
    this.kind = kind;
  }

  static List<Route> routes() {
    List<Route> routes = new ArrayList<>();
    routes.add(
        Route.get(PREFIX + "Me", "Get the caller")
            .needs(ANYONE)
            .gives(ScimResource.class, ScimRoutes::me));
    for (Principal.Kind kind : Principal.Kind.values()) {
      routes.addAll(new ScimRoutes(kind).ofKind());
    }
    return routes;
  }

  private List<Route> ofKind() {
    String all = PREFIX + ScimResource.type(kind) + "s";
    String one = all + "/{id}";
    String rule =
        (kind == Principal.Kind.SERVICE_PRINCIPAL ? "Its manager, or a" : "A")
            + " workspace admin; a metastore admin if it has that role";
    return List.of(
        Route.post(all, "Create a " + kind.words())
            .needs("A workspace admin")
            .turns(ScimResource.class, ScimResource.class, this::create),
        Route.get(all, "List " + kind.words() + "s")
            .needs(ANYONE)
            .query("filter", FILTERS + ", joined by and or or")
            .query("sortBy", "An attribute that a filter can name. Default: the name")
            .query("sortOrder", "ascending or descending")
            .query("startIndex", "Where the page starts, from 1")
            .query("count", "The size of a page, at most " + MAX_COUNT)
            .gives(ScimList.class, this::list),
        Route.get(one, "Get a " + kind.words())
            .needs(ANYONE)
            .gives(ScimResource.class, request -> shown(request, request.path("id"))),
        Route.put(one, "Replace a " + kind.words() + "'s attributes")
            .needs(rule)
            .turns(
                ScimResource.class,
                ScimResource.class,
                (request, given) -> edit(request, edit -> edit.replace(given))),
        Route.patch(one, "Change some of a " + kind.words() + "'s attributes, all or none")
            .needs(rule + (kind == Principal.Kind.USER ? ". Users set their own password" : ""))
            .turns(ScimPatch.class, ScimResource.class, this::patch),
        Route.delete(one, "Delete a " + kind.words())
            .needs(rule)
            .does(
                request ->
                    request.atomically(
                        Principals.class,
                        principals -> {
                          Profile found = ScimResource.find(principals, kind, request.path("id"));
                          principals.drop(kind, found.principal().name());
                          return found;
                        })));
  }

  private static ScimResource me(Request request) {
    long id = Objects.requireNonNull(request.caller().signIn()).principal();
    Principals principals = request.service(Principals.class);
    return ScimResource.of(principals, ScimResource.find(principals, null, Long.toString(id)));
  }

  private ScimResource shown(Request request, String id) {
    Principals principals = request.service(Principals.class);
    return ScimResource.of(principals, ScimResource.find(principals, kind, id));
  }

  private ScimResource create(Request request, ScimResource given) {
    // A service principal with no application ID goes by its display name, as in SQL.
    String name =
        Optional.ofNullable(given.name(kind))
            .or(() -> Optional.ofNullable(kind == Principal.Kind.USER ? null : given.displayName()))
            .orElseThrow(
                () ->
                    Request.invalid("Missing required field " + ScimResource.nameAttribute(kind)));
    ScimEdit made =
        request.atomically(
            Principals.class,
            principals -> {
              principals.create(kind, name, null);
              ScimEdit edit =
                  new ScimEdit(principals, Objects.requireNonNull(principals.find(name)));
              edit.fill(given);
              return edit;
            });
    Principals principals = request.service(Principals.class);
    made.setPassword(principals);
    return made.result(principals);
  }

  private ScimResource patch(Request request, ScimPatch patch) {
    if (patch.operations.isEmpty()) {
      throw Request.invalid("Missing required field Operations");
    }
    return edit(request, edit -> patch.operations.forEach(edit::apply));
  }

  private ScimResource edit(Request request, Consumer<ScimEdit> changes) {
    ScimEdit done =
        request.atomically(
            Principals.class,
            principals -> {
              Profile found = ScimResource.find(principals, kind, request.path("id"));
              ScimEdit edit = new ScimEdit(principals, found.principal());
              changes.accept(edit);
              return edit;
            });
    Principals principals = request.service(Principals.class);
    done.setPassword(principals);
    return done.result(principals);
  }

  /** Clients ask for further pages until one is empty. */
  private ScimList list(Request request) {
    Predicate<Profile> wanted =
        Conditions.anyOf(request.query("filter").orElse("")).stream()
            .map(all -> all.stream().map(this::test).reduce(profile -> true, Predicate::and))
            .reduce(profile -> false, Predicate::or);
    Comparator<Profile> order =
        Comparator.comparing(
            attribute(request.query("sortBy").orElse(ScimResource.nameAttribute(kind))));
    boolean descending = request.query("sortOrder").orElse("").equalsIgnoreCase("descending");
    long start = Math.max(1, request.number("startIndex", 1));
    Principals principals = request.service(Principals.class);
    List<Profile> found = principals.profiles(kind).stream().filter(wanted).toList();
    List<ScimResource> page =
        found.stream()
            .sorted(descending ? order.reversed() : order)
            .skip(start - 1)
            .limit(Math.min(request.number("count", MAX_COUNT), MAX_COUNT))
            .flatMap(
                profile -> Shapes.unlessGone(() -> ScimResource.of(principals, profile)).stream())
            .toList();
    return new ScimList(
        List.of("urn:ietf:params:scim:api:messages:2.0:ListResponse"),
        page,
        found.size(),
        start,
        page.size());
  }

  private Predicate<Profile> test(Condition condition) {
    Function<Profile, String> attribute = attribute(condition.field());
    BiPredicate<String, String> operator =
        switch (condition.operator()) {
          case "eq" -> String::equals;
          case "ne" -> (left, right) -> !left.equals(right);
          case "co" -> String::contains;
          case "sw" -> String::startsWith;
          case "ew" -> String::endsWith;
          default -> throw condition.unsupported(FILTERS);
        };
    String value = condition.value().toLowerCase(Locale.ROOT);
    return profile -> operator.test(attribute.apply(profile), value);
  }

  /** Gives values in lower case. */
  private Function<Profile, String> attribute(String name) {
    Function<Profile, String> value =
        name.equalsIgnoreCase(ScimResource.nameAttribute(kind))
            ? profile -> profile.principal().name()
            : switch (name.toLowerCase(Locale.ROOT)) {
              case "id" -> profile -> Long.toString(profile.principal().id());
              case "displayname" -> ScimResource::displayName;
              case "externalid" -> profile -> Objects.requireNonNullElse(profile.externalId(), "");
              case "active" -> profile -> Boolean.toString(profile.principal().active());
              default -> throw Request.invalid("A " + kind.words() + " has no attribute " + name);
            };
    return value.andThen(text -> text.toLowerCase(Locale.ROOT));
  }
}
