package io.forager.catalog.internal.thrift;

import io.forager.catalog.Constraint;
import io.forager.catalog.Constraint.Kind;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.shaded.hive.api.AddCheckConstraintRequest;
import io.forager.shaded.hive.api.AddDefaultConstraintRequest;
import io.forager.shaded.hive.api.AddForeignKeyRequest;
import io.forager.shaded.hive.api.AddNotNullConstraintRequest;
import io.forager.shaded.hive.api.AddPrimaryKeyRequest;
import io.forager.shaded.hive.api.AddUniqueConstraintRequest;
import io.forager.shaded.hive.api.CheckConstraintsRequest;
import io.forager.shaded.hive.api.DefaultConstraintsRequest;
import io.forager.shaded.hive.api.DropConstraintRequest;
import io.forager.shaded.hive.api.ForeignKeysRequest;
import io.forager.shaded.hive.api.NotNullConstraintsRequest;
import io.forager.shaded.hive.api.PrimaryKeysRequest;
import io.forager.shaded.hive.api.SQLCheckConstraint;
import io.forager.shaded.hive.api.SQLDefaultConstraint;
import io.forager.shaded.hive.api.SQLForeignKey;
import io.forager.shaded.hive.api.SQLNotNullConstraint;
import io.forager.shaded.hive.api.SQLPrimaryKey;
import io.forager.shaded.hive.api.SQLUniqueConstraint;
import io.forager.shaded.hive.api.UniqueConstraintsRequest;
import io.forager.shaded.thrift.TApplicationException;
import io.forager.shaded.thrift.TException;
import java.util.ArrayList;
import java.util.List;

/**
 * Hive's calls on a table's constraints: one for each kind. Hive 2 has only the first two kinds.
 */
final class ConstraintCalls {
  private final MetastoreConnection connection;
  private final String catalog;
  private final String database;
  private final String table;

  ConstraintCalls(MetastoreConnection connection, TableName name) {
    this.connection = connection;
    catalog = name.database().catalog();
    database = name.database().name();
    table = name.name();
  }

  List<Constraint> list() throws TException {
    PrimaryKeysRequest primary = new PrimaryKeysRequest(database, table);
    primary.setCatName(catalog);
    ForeignKeysRequest foreign = new ForeignKeysRequest(null, null, database, table);
    foreign.setCatName(catalog);
    List<Constraint> all = new ArrayList<>();
    try {
      connection
          .get_primary_keys(primary)
          .getPrimaryKeys()
          .forEach(key -> all.add(ConstraintStructs.of(key)));
      connection
          .get_foreign_keys(foreign)
          .getForeignKeys()
          .forEach(key -> all.add(ConstraintStructs.of(key)));
      uniqueKeys().forEach(key -> all.add(ConstraintStructs.of(key)));
      connection
          .get_not_null_constraints(new NotNullConstraintsRequest(catalog, database, table))
          .getNotNullConstraints()
          .forEach(rule -> all.add(ConstraintStructs.of(rule)));
      connection
          .get_default_constraints(new DefaultConstraintsRequest(catalog, database, table))
          .getDefaultConstraints()
          .forEach(rule -> all.add(ConstraintStructs.of(rule)));
      connection
          .get_check_constraints(new CheckConstraintsRequest(catalog, database, table))
          .getCheckConstraints()
          .forEach(rule -> all.add(ConstraintStructs.of(rule)));
    } catch (TApplicationException e) {
      if (e.getType() != TApplicationException.UNKNOWN_METHOD) {
        throw e;
      }
    }
    return all;
  }

  List<Constraint> references() throws TException {
    ForeignKeysRequest request = new ForeignKeysRequest(database, table, null, null);
    request.setCatName(catalog);
    return connection.get_foreign_keys(request).getForeignKeys().stream()
        .map(ConstraintStructs::of)
        .toList();
  }

  void create(Table definition, List<Constraint> constraints) throws TException {
    if (constraints.stream()
        .anyMatch(each -> each.kind() != Kind.PRIMARY_KEY && each.kind() != Kind.FOREIGN_KEY)) {
      // Hive 2 would drop the other kinds silently. It fails this call instead.
      uniqueKeys();
    }
    connection.create_table_with_constraints(
        ToHive.table(definition),
        structs(constraints, SQLPrimaryKey.class),
        structs(constraints, SQLForeignKey.class),
        structs(constraints, SQLUniqueConstraint.class),
        structs(constraints, SQLNotNullConstraint.class),
        structs(constraints, SQLDefaultConstraint.class),
        structs(constraints, SQLCheckConstraint.class));
  }

  void add(List<Constraint> columns) throws TException {
    switch (columns.get(0).kind()) {
      case PRIMARY_KEY ->
          connection.add_primary_key(
              new AddPrimaryKeyRequest(structs(columns, SQLPrimaryKey.class)));
      case FOREIGN_KEY ->
          connection.add_foreign_key(
              new AddForeignKeyRequest(structs(columns, SQLForeignKey.class)));
      case UNIQUE ->
          connection.add_unique_constraint(
              new AddUniqueConstraintRequest(structs(columns, SQLUniqueConstraint.class)));
      case NOT_NULL ->
          connection.add_not_null_constraint(
              new AddNotNullConstraintRequest(structs(columns, SQLNotNullConstraint.class)));
      case DEFAULT ->
          connection.add_default_constraint(
              new AddDefaultConstraintRequest(structs(columns, SQLDefaultConstraint.class)));
      case CHECK ->
          connection.add_check_constraint(
              new AddCheckConstraintRequest(structs(columns, SQLCheckConstraint.class)));
    }
  }

  void drop(String name) throws TException {
    DropConstraintRequest request = new DropConstraintRequest(database, table, name);
    request.setCatName(catalog);
    connection.drop_constraint(request);
  }

  private List<SQLUniqueConstraint> uniqueKeys() throws TException {
    return connection
        .get_unique_constraints(new UniqueConstraintsRequest(catalog, database, table))
        .getUniqueConstraints();
  }

  private static <S> List<S> structs(List<Constraint> constraints, Class<S> kind) {
    return constraints.stream()
        .map(ConstraintStructs::struct)
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }
}
