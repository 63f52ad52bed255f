package io.forager.sql.internal.command;

import io.forager.catalog.Catalog;
import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.access.Governance;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Securable;
import io.forager.sql.internal.grammar.SqlParser.AccessReportContext;
import io.forager.sql.internal.grammar.SqlParser.DescribeCatalogContext;
import io.forager.sql.internal.grammar.SqlParser.ShowGrantsContext;
import io.forager.sql.internal.grammar.SqlParser.ShowMembersContext;
import io.forager.sql.internal.grammar.SqlParser.ShowPrincipalsContext;
import io.forager.sql.internal.grammar.SqlParser.ShowTokensContext;
import io.forager.sql.internal.session.SessionState;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Answers SHOW and DESCRIBE for principals, grants, catalogs and external locations. */
final class AccessReports {
  private static final Field NAME = text("name");

  private final SessionState session;
  private final Catalog catalog;

  AccessReports(SessionState session) {
    this.session = session;
    this.catalog = session.catalog();
  }

  Answer run(AccessReportContext report) {
    if (report instanceof ShowGrantsContext show) {
      return grants(show);
    }
    if (report instanceof ShowPrincipalsContext show) {
      return principals(show);
    }
    if (report instanceof ShowMembersContext show) {
      return Answer.texts(
          List.of("name", "kind"),
          rows(
              catalog.principals().members(AccessNames.principal(show.principal())),
              member -> Answer.row(member.name(), member.kind().words())));
    }
    if (report instanceof ShowTokensContext) {
      return Answer.of(
          List.of(
              new Field("id", DataType.BIGINT),
              text("principal"),
              new Field("created", DataType.TIMESTAMP),
              new Field("expires", DataType.TIMESTAMP),
              text("comment")),
          rows(
              catalog.principals().tokens(),
              token ->
                  Answer.row(
                      token.id(),
                      token.principal(),
                      time(token.createdMillis()),
                      time(token.expiresMillis()),
                      token.comment())));
    }
    if (report instanceof DescribeCatalogContext describe) {
      Governance.CatalogInfo found =
          catalog.governance().catalog(AccessNames.catalog(describe.word()));
      return Answer.texts(
          List.of("info_name", "info_value"),
          List.of(
              Answer.row("Catalog Name", found.name()),
              Answer.row("Comment", found.comment()),
              Answer.row("Location", found.location()),
              Answer.row("Owner", catalog.governance().owner(Securable.catalog(found.name()))),
              Answer.row("Access", found.governed() ? "governed" : "open")));
    }
    return Answer.texts(
        List.of("name", "url", "owner", "comment"),
        rows(
            catalog.governance().locations(),
            location ->
                Answer.row(
                    location.name(),
                    location.url(),
                    catalog
                        .governance()
                        .owner(Securable.named(Securable.Kind.EXTERNAL_LOCATION, location.name())),
                    location.comment())));
  }

  /** The first four columns are those of Databricks. */
  private Answer grants(ShowGrantsContext show) {
    List<Grant> grants =
        catalog
            .governance()
            .grants(
                AccessNames.securable(session, show.securable()),
                show.grantee() == null ? null : AccessNames.grantee(session, show.grantee()));
    return Answer.texts(
        List.of("principal", "action_type", "object_type", "object_key", "partition"),
        rows(
            grants,
            grant ->
                Answer.row(
                    grant.principal(),
                    grant.privilege().words(),
                    grant.on().kind().words(),
                    grant.on().fullName(),
                    partition(grant))));
  }

  private static @Nullable String partition(Grant grant) {
    return grant.partition().isEmpty()
        ? null
        : new TreeMap<>(grant.partition())
            .entrySet().stream()
                .map(key -> key.getKey() + "=" + key.getValue())
                .collect(Collectors.joining("/"));
  }

  private Answer principals(ShowPrincipalsContext show) {
    Principals principals = catalog.principals();
    Predicate<String> wanted = Show.matcher(show.pattern());
    if (show.GROUPS() != null) {
      List<Principal> groups =
          show.grantee() == null
              ? principals.list(Principal.Kind.GROUP)
              : principals.groupsOf(AccessNames.grantee(session, show.grantee()));
      return Answer.lines(NAME.name(), groups.stream().map(Principal::name).filter(wanted));
    }
    List<Principal> found =
        principals
            .list(show.USERS() != null ? Principal.Kind.USER : Principal.Kind.SERVICE_PRINCIPAL)
            .stream()
            .filter(principal -> wanted.test(principal.name()))
            .toList();
    return Answer.of(
        List.of(NAME, new Field("active", DataType.BOOLEAN)),
        rows(found, principal -> Answer.row(principal.name(), principal.active())));
  }

  private LocalDateTime time(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), session.variables().zone());
  }

  private static <T> List<List<@Nullable Object>> rows(
      List<T> items, Function<T, List<@Nullable Object>> row) {
    return items.stream().map(row).toList();
  }

  private static Field text(String name) {
    return new Field(name, DataType.STRING);
  }
}
