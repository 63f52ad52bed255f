package io.forager.sql.internal.command;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.secret.Connections;
import io.forager.sql.internal.grammar.SqlParser.AlterConnectionContext;
import io.forager.sql.internal.grammar.SqlParser.CommentContext;
import io.forager.sql.internal.grammar.SqlParser.ConnectionChangeContext;
import io.forager.sql.internal.grammar.SqlParser.ConnectionOptionContext;
import io.forager.sql.internal.grammar.SqlParser.ConnectionOptionsContext;
import io.forager.sql.internal.grammar.SqlParser.ConnectionReportContext;
import io.forager.sql.internal.grammar.SqlParser.CreateConnectionContext;
import io.forager.sql.internal.grammar.SqlParser.CreateForeignCatalogContext;
import io.forager.sql.internal.grammar.SqlParser.DropConnectionContext;
import io.forager.sql.internal.grammar.SqlParser.WordContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Carries out the statements on connections. No error shows its place, which may be a password. */
final class ConnectionCommands {
  private final Compilation compilation;
  private final Connections connections;

  ConnectionCommands(Compilation compilation) {
    this.compilation = compilation;
    this.connections = Connections.of(compilation.session().catalog());
  }

  void change(ConnectionChangeContext change) {
    if (change instanceof CreateConnectionContext create) {
      Clauses.tolerating(
          create.ifNotExists() != null,
          Clauses.EXISTING,
          () ->
              connections.create(
                  Syntax.name(create.name),
                  type(create.kind),
                  options(create.connectionOptions()),
                  Clauses.comment(create.comment())));
    } else if (change instanceof AlterConnectionContext alter) {
      connections.alter(Syntax.name(alter.word()), options(alter.connectionOptions()));
    } else if (change instanceof DropConnectionContext drop) {
      Clauses.tolerating(
          drop.ifExists() != null,
          Set.of(ErrorCode.OBJECT_NOT_FOUND),
          () -> connections.drop(Syntax.name(drop.word())));
    } else {
      createCatalog((CreateForeignCatalogContext) change);
    }
  }

  /** The columns are those of Databricks, and the owner. */
  Answer report(ConnectionReportContext report) {
    if (report.SHOW() != null) {
      Predicate<String> wanted = Show.matcher(report.pattern());
      return Answer.texts(
          List.of("name", "connection_type", "owner", "comment"),
          connections.list().stream()
              .filter(each -> wanted.test(each.name()))
              .map(
                  each -> Answer.row(each.name(), each.type().name(), each.owner(), each.comment()))
              .toList());
    }
    Connections.Description found = connections.describe(Syntax.name(report.word()));
    List<List<@Nullable Object>> rows =
        new ArrayList<>(
            List.of(
                Answer.row("Connection Name", found.name()),
                Answer.row("Type", found.type().name()),
                Answer.row("Comment", found.comment()),
                Answer.row("Owner", found.owner())));
    found.options().forEach((option, value) -> rows.add(Answer.row(option, value)));
    return Answer.texts(List.of("info_name", "info_value"), rows);
  }

  private void createCatalog(CreateForeignCatalogContext create) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(Clauses.properties(create.properties()));
    Connections.ForeignCatalog catalog =
        new Connections.ForeignCatalog(
            AccessNames.catalog(create.name),
            Syntax.name(create.connection),
            options.remove("database"));
    if (!options.isEmpty()) {
      throw invalid("A foreign catalog's one option is database");
    }
    String comment = Clauses.comment(create.getRuleContext(CommentContext.class, 0));
    Clauses.tolerating(
        create.ifNotExists() != null,
        Clauses.EXISTING,
        () -> connections.createCatalog(catalog, comment));
  }

  private static Connections.Type type(WordContext word) {
    return switch (Syntax.lowerName(word)) {
      case "postgresql", "postgres" -> Connections.Type.POSTGRESQL;
      case "mysql", "mariadb" -> Connections.Type.MYSQL;
      default ->
          throw new ForagerException(
              ErrorCode.UNSUPPORTED,
              "A connection's type is postgresql or mysql, not " + Syntax.name(word));
    };
  }

  private Map<String, Connections.Value> options(ConnectionOptionsContext clause) {
    Map<String, Connections.Value> options = new LinkedHashMap<>();
    for (ConnectionOptionContext option : clause.connectionOption()) {
      String name = Clauses.key(option.propertyKey());
      if (options.put(name, value(name, option)) != null) {
        throw invalid("Option " + name + " is given twice");
      }
    }
    return options;
  }

  private Connections.Value value(String name, ConnectionOptionContext option) {
    if (option.function != null && Syntax.lowerName(option.function).equals("secret")) {
      return new Connections.Value(Syntax.string(option.key), Syntax.string(option.scope));
    }
    if (option.text != null) {
      return new Connections.Value(Syntax.string(option.text), null);
    }
    Object value =
        option.PARAMETER() != null ? compilation.parameter(option.stop) : option.INTEGER();
    if (value == null || value instanceof byte[]) {
      throw invalid("Option " + name + " takes a string, a number or secret('scope', 'key')");
    }
    return new Connections.Value(value.toString(), null);
  }

  private static ForagerException invalid(String message) {
    return new ForagerException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
