package io.forager.sql.internal.command;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.sql.internal.grammar.SqlParser.GranteeContext;
import io.forager.sql.internal.grammar.SqlParser.PrincipalContext;
import io.forager.sql.internal.grammar.SqlParser.PrincipalKindContext;
import io.forager.sql.internal.grammar.SqlParser.PrivilegeContext;
import io.forager.sql.internal.grammar.SqlParser.SecurableContext;
import io.forager.sql.internal.grammar.SqlParser.WordContext;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.syntax.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;

/** Reads the principals, privileges and securables that a statement names. */
final class AccessNames {
  private AccessNames() {}

  static String principal(PrincipalContext principal) {
    return principal.STRING() != null
        ? Syntax.string(principal.start)
        : Syntax.name(principal.word());
  }

  static Principal.Kind kind(PrincipalKindContext kind) {
    return kind.USER() != null
        ? Principal.Kind.USER
        : kind.GROUP() != null ? Principal.Kind.GROUP : Principal.Kind.SERVICE_PRINCIPAL;
  }

  /** Hive's scripts say what kind of principal it is, which then has to be true. */
  static String grantee(SessionState session, GranteeContext grantee) {
    String name = principal(grantee.principal());
    if (grantee.principalKind() != null) {
      Principal.Kind kind = kind(grantee.principalKind());
      if (session.catalog().principals().list(kind).stream()
          .noneMatch(known -> known.name().equalsIgnoreCase(name))) {
        throw Syntax.error(
            grantee, ErrorCode.OBJECT_NOT_FOUND, "There is no " + kind.words() + " named " + name);
      }
    }
    return name;
  }

  static Privilege privilege(PrivilegeContext privilege, Securable on) {
    String typed =
        privilege.children.stream()
            .map(ParseTree::getText)
            .collect(Collectors.joining("_"))
            .toUpperCase(Locale.ROOT);
    String name = typed.equals("ALL") ? Privilege.ALL_PRIVILEGES.name() : typed;
    List<Privilege> suitable =
        Stream.of(Privilege.values()).filter(each -> each.appliesTo(on.kind())).toList();
    return suitable.stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Syntax.error(
                    privilege,
                    ErrorCode.INVALID_ARGUMENT,
                    "%s is no privilege on %s, which takes %s"
                        .formatted(
                            Syntax.text(privilege),
                            on,
                            suitable.stream()
                                .map(Privilege::words)
                                .collect(Collectors.joining(", ")))));
  }

  static Securable securable(SessionState session, SecurableContext on) {
    if (on.METASTORE() != null) {
      return Securable.METASTORE;
    }
    if (on.CATALOG() != null) {
      return Securable.catalog(catalog(on.word()));
    }
    if (on.LOCATION() != null) {
      return Securable.named(Securable.Kind.EXTERNAL_LOCATION, Syntax.name(on.word()));
    }
    if (on.CONNECTION() != null) {
      return Securable.named(Securable.Kind.CONNECTION, Syntax.name(on.word()));
    }
    if (on.principal() != null) {
      return Securable.named(Securable.Kind.SERVICE_PRINCIPAL, principal(on.principal()));
    }
    if (on.SCHEMA() != null || on.DATABASE() != null) {
      return Securable.schema(session.databaseName(on.qualifiedName()));
    }
    TableName name = session.tableName(on.qualifiedName());
    return on.FUNCTION() != null
        ? Securable.function(name.database(), name.name())
        : Securable.table(name);
  }

  static String catalog(WordContext name) {
    return SessionState.databaseName(List.of(Syntax.name(name), "")).catalog();
  }
}
