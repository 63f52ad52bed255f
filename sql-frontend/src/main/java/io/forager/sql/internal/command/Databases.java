package io.forager.sql.internal.command;

import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.sql.internal.grammar.SqlParser.AlterDatabaseContext;
import io.forager.sql.internal.grammar.SqlParser.CreateDatabaseContext;
import io.forager.sql.internal.grammar.SqlParser.DatabaseClauseContext;
import io.forager.sql.internal.grammar.SqlParser.DropDatabaseContext;
import io.forager.sql.internal.session.SessionState;
import java.util.Map;

/** Creates, alters and drops databases. */
final class Databases {
  private Databases() {}

  static void create(SessionState session, CreateDatabaseContext create) {
    String comment = null;
    String location = null;
    String managedLocation = null;
    Map<String, String> properties = Map.of();
    for (DatabaseClauseContext clause : create.databaseClause()) {
      if (clause.comment() != null) {
        comment = Clauses.comment(clause.comment());
      } else if (clause.location() != null) {
        location = Clauses.location(clause.location().string());
      } else if (clause.string() != null) {
        managedLocation = Clauses.location(clause.string());
      } else {
        properties = Clauses.merge(properties, clause.properties());
      }
    }
    DatabaseName name = session.databaseName(create.qualifiedName());
    Database database =
        new Database(
            name, comment, location, managedLocation, Clauses.currentUser(session), 0, properties);
    Clauses.tolerating(
        create.ifNotExists() != null,
        Clauses.EXISTING,
        () -> session.catalog().createDatabase(database));
  }

  static void alter(SessionState session, AlterDatabaseContext alter) {
    Database old = session.database(session.databaseName(alter.qualifiedName()));
    session
        .catalog()
        .alterDatabase(
            new Database(
                old.name(),
                old.comment(),
                alter.location() == null
                    ? old.location()
                    : Clauses.location(alter.location().string()),
                old.managedLocation(),
                alter.owner() == null ? old.owner() : Clauses.owner(alter.owner()),
                old.createTime(),
                Clauses.merge(old.parameters(), alter.properties())));
  }

  static void drop(SessionState session, DropDatabaseContext drop) {
    DatabaseName name = session.databaseName(drop.qualifiedName());
    Clauses.tolerating(
        drop.ifExists() != null,
        Clauses.MISSING,
        () -> session.catalog().dropDatabase(name, drop.CASCADE() != null));
  }
}
