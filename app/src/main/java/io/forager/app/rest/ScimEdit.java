package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.app.rest.Conditions.Condition;
import io.forager.app.rest.ScimResource.ScimReference;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Principals.Profile;
import io.forager.metastore.internal.access.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One request's changes to a principal, made in one transaction but for the password. */
final class ScimEdit {
  private static final Pattern SOME_MEMBERS = Pattern.compile("(?i)members\\[(.*)]");

  /** What identity providers send, and Forager has no use for. */
  private static final Pattern NOT_KEPT =
      Pattern.compile("(id|schemas|meta|name|emails|entitlements|roles)([.\\[].*)?");

  enum Op {
    ADD,
    REMOVE,
    REPLACE
  }

  /** With no path, the value is an object of attributes. */
  record ScimOperation(Op op, @Nullable String path, @Nullable Object value) {}

  private final Principals principals;
  private final Principal principal;
  private boolean changesPassword;
  private @Nullable String password;

  ScimEdit(Principals principals, Principal principal) {
    this.principals = principals;
    this.principal = principal;
  }

  /** For a new principal, which may also name its groups. */
  void fill(ScimResource given) {
    if (given.externalId() != null || (!isGroup() && given.displayName() != null)) {
      setProfile(given.displayName(), given.externalId());
    }
    for (Principal group : referenced(given.groups())) {
      if (!group.name().equals(Principal.EVERYONE)) {
        principals.addMembers(group.name(), principal.kind(), List.of(principal.name()));
      }
    }
    setOptional(given);
  }

  /** What is left out stays as it is, but for the display name and the external id. */
  void replace(ScimResource given) {
    setProfile(given.displayName(), given.externalId());
    if (given.name(principal.kind()) != null) {
      requireSameName(given.name(principal.kind()));
    }
    setOptional(given);
  }

  private void setOptional(ScimResource given) {
    if (given.active() != null && given.active() != principal.active()) {
      principals.setActive(principal.kind(), principal.name(), given.active());
    }
    if (given.members() != null) {
      changeMembers(Op.REPLACE, referenced(given.members()));
    }
    if (given.password() != null) {
      changePassword(given.password());
    }
  }

  void apply(ScimOperation operation) {
    if (operation.path != null) {
      apply(operation.op, operation.path, operation.value);
    } else if (operation.value instanceof Map<?, ?> attributes) {
      attributes.forEach((name, value) -> apply(operation.op, name.toString(), value));
    } else {
      throw Request.invalid("An operation needs a path, or an object of attributes as its value");
    }
  }

  private void apply(Op op, String path, @Nullable Object value) {
    String attribute = path.toLowerCase(Locale.ROOT);
    Matcher some = SOME_MEMBERS.matcher(path);
    if (some.matches() && op == Op.REMOVE) {
      changeMembers(
          op, Conditions.anyOf(some.group(1)).stream().map(this::selectedMember).toList());
    } else if (attribute.equals("members")) {
      boolean removesAll = op == Op.REMOVE && value == null;
      changeMembers(
          removesAll ? Op.REPLACE : op,
          removesAll ? List.of() : values(path, value).stream().map(this::withId).toList());
    } else if (!NOT_KEPT.matcher(attribute).matches()) {
      set(path, op == Op.REMOVE ? null : single(path, value));
    }
  }

  private void set(String path, @Nullable String value) {
    if (path.equalsIgnoreCase(ScimResource.nameAttribute(principal.kind()))) {
      requireSameName(value);
      return;
    }
    switch (path.toLowerCase(Locale.ROOT)) {
      case "displayname" -> setProfile(value, profile(principals).externalId());
      case "externalid" -> setProfile(profile(principals).displayName(), value);
      case "password" -> changePassword(value);
      case "active" ->
          principals.setActive(
              principal.kind(), principal.name(), Request.bool(path, String.valueOf(value)));
      default ->
          throw Request.invalid(
              "Cannot change "
                  + path
                  + "; use displayName, externalId, active, password or members");
    }
  }

  /** Comes after the transaction, which must not wait for the slow hash. */
  void setPassword(Principals outside) {
    if (changesPassword) {
      outside.setPassword(principal.name(), password);
    }
  }

  ScimResource result(Principals outside) {
    return ScimResource.of(outside, profile(outside));
  }

  private void changePassword(@Nullable String changed) {
    if (principal.kind() != Principal.Kind.USER) {
      throw Request.invalid("Only a user has a password");
    }
    if (changed != null) {
      Secrets.requireValidPassword(changed);
    }
    changesPassword = true;
    password = changed;
  }

  private void changeMembers(Op op, List<Principal> named) {
    if (!isGroup()) {
      throw Request.invalid("Only a group has members");
    }
    List<Principal> leaving = op == Op.REMOVE ? named : List.of();
    if (op == Op.REPLACE) {
      Set<Principal> staying = Set.copyOf(named);
      leaving =
          principals.members(principal.name()).stream()
              .filter(member -> !staying.contains(member))
              .toList();
    }
    for (Principal member : op == Op.REMOVE ? List.<Principal>of() : named) {
      principals.addMembers(principal.name(), member.kind(), List.of(member.name()));
    }
    for (Principal member : leaving) {
      principals.removeMembers(principal.name(), member.kind(), List.of(member.name()));
    }
  }

  private Principal selectedMember(List<Condition> all) {
    if (all.size() != 1
        || !all.get(0).field().equals("value")
        || !all.get(0).operator().equals("eq")) {
      throw Request.invalid("Pick a member as members[value eq \"ID\"]");
    }
    return withId(all.get(0).value());
  }

  private void setProfile(@Nullable String displayName, @Nullable String externalId) {
    principals.setProfile(new Profile(principal, isGroup() ? null : displayName, externalId));
  }

  private void requireSameName(@Nullable String name) {
    if (!principal.name().equalsIgnoreCase(name)) {
      throw Request.invalid(
          "A %s's %s cannot change, since policies and paths name it"
              .formatted(principal.kind().words(), ScimResource.nameAttribute(principal.kind())));
    }
  }

  private Profile profile(Principals source) {
    return ScimResource.find(source, principal.kind(), Long.toString(principal.id()));
  }

  private boolean isGroup() {
    return principal.kind() == Principal.Kind.GROUP;
  }

  private List<Principal> referenced(@Nullable List<ScimReference> references) {
    return references == null
        ? List.of()
        : references.stream().map(reference -> withId(reference.value())).toList();
  }

  private Principal withId(String id) {
    return ScimResource.find(principals, null, id).principal();
  }

  private static String single(String path, @Nullable Object value) {
    List<String> values = values(path, value);
    if (values.size() != 1) {
      throw Request.invalid("Attribute " + path + " takes one value");
    }
    return values.get(0);
  }

  /** Clients send a value bare, as {@code {"value": ...}}, or as a list of either. */
  private static List<String> values(String path, @Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().flatMap(each -> values(path, each).stream()).toList();
    } else if (value instanceof Map<?, ?> wrapped) {
      return values(path, wrapped.get("value"));
    } else if (value == null) {
      throw Request.invalid("The operation on " + path + " lacks a value");
    }
    return List.of(value.toString());
  }
}
