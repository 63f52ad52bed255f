package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A principal, by exactly one of the fields that also tell its kind. */
record Who(
    @Nullable String userName, @Nullable String groupName, @Nullable String servicePrincipalName) {

  static Who of(Principal principal) {
    return switch (principal.kind()) {
      case USER -> new Who(principal.name(), null, null);
      case GROUP -> new Who(null, principal.name(), null);
      case SERVICE_PRINCIPAL -> new Who(null, null, principal.name());
    };
  }

  String name(Request request) {
    if (Stream.of(userName, groupName, servicePrincipalName).filter(Objects::nonNull).count()
        != 1) {
      throw Request.invalid("Give exactly one of user_name, group_name and service_principal_name");
    }
    if (userName != null) {
      return checked(request, Principal.Kind.USER, userName);
    }
    return groupName != null
        ? checked(request, Principal.Kind.GROUP, groupName)
        : checked(
            request,
            Principal.Kind.SERVICE_PRINCIPAL,
            Objects.requireNonNull(servicePrincipalName));
  }

  /**
   * Principals share one set of names, so what is meant for a user might otherwise go to a group.
   * An unknown name is left to the metastore, which authorizes first.
   */
  static String checked(Request request, Principal.Kind kind, String name) {
    Principal found = request.service(Principals.class).find(name);
    if (found != null && found.kind() != kind) {
      throw Request.invalid(name + " is a " + found.kind().words() + ", not a " + kind.words());
    }
    return name;
  }
}
