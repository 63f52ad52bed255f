package io.forager.app.rest;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Principals.Profile;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A principal as SCIM has it. Its name is a user's {@code userName}, a group's {@code displayName}
 * and a service principal's {@code applicationId}.
 *
 * @param password only sent, never shown
 */
@JsonNaming(PropertyNamingStrategies.LowerCamelCaseStrategy.class)
record ScimResource(
    List<String> schemas,
    @Nullable String id,
    @Nullable String userName,
    @Nullable String applicationId,
    @Nullable String displayName,
    @Nullable String externalId,
    @Nullable Boolean active,
    @Nullable String password,
    @Nullable List<ScimReference> groups,
    @Nullable List<ScimReference> members) {

  /** Another principal, whose id is the {@code value}. */
  record ScimReference(
      String value, @Nullable String display, @JsonProperty("$ref") @Nullable String ref) {
    static ScimReference of(Principal principal) {
      String id = Long.toString(principal.id());
      return new ScimReference(id, principal.name(), type(principal.kind()) + "s/" + id);
    }
  }

  static String type(Principal.Kind kind) {
    return switch (kind) {
      case USER -> "User";
      case GROUP -> "Group";
      case SERVICE_PRINCIPAL -> "ServicePrincipal";
    };
  }

  /** The attribute that holds a principal's name. */
  static String nameAttribute(Principal.Kind kind) {
    return switch (kind) {
      case USER -> "userName";
      case GROUP -> "displayName";
      case SERVICE_PRINCIPAL -> "applicationId";
    };
  }

  static String displayName(Profile profile) {
    return Objects.requireNonNullElse(profile.displayName(), profile.principal().name());
  }

  static ScimResource of(Principals principals, Profile profile) {
    Principal principal = profile.principal();
    Principal.Kind kind = principal.kind();
    return new ScimResource(
        List.of("urn:ietf:params:scim:schemas:core:2.0:" + type(kind)),
        Long.toString(principal.id()),
        kind == Principal.Kind.USER ? principal.name() : null,
        kind == Principal.Kind.SERVICE_PRINCIPAL ? principal.name() : null,
        displayName(profile),
        profile.externalId(),
        kind == Principal.Kind.GROUP ? null : principal.active(),
        null,
        references(principals.groupsOf(principal.name())),
        kind == Principal.Kind.GROUP ? references(principals.members(principal.name())) : null);
  }

  /** The principal of a SCIM id, which must be of the kind if one is given. */
  static Profile find(Principals principals, Principal.@Nullable Kind kind, String id) {
    Profile found = id.matches("-?\\d{1,18}") ? principals.profile(Long.parseLong(id)) : null;
    if (found == null || (kind != null && found.principal().kind() != kind)) {
      throw new ForagerException(
          ErrorCode.OBJECT_NOT_FOUND,
          "There is no " + (kind == null ? "principal" : kind.words()) + " with id " + id);
    }
    return found;
  }

  @Nullable String name(Principal.Kind kind) {
    return switch (kind) {
      case USER -> userName;
      case GROUP -> displayName;
      case SERVICE_PRINCIPAL -> applicationId;
    };
  }

  private static List<ScimReference> references(List<Principal> principals) {
    return principals.stream().map(ScimReference::of).toList();
  }
}
