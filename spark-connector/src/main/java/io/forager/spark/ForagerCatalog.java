package io.forager.spark;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.spark.internal.catalog.AlterText;
import io.forager.spark.internal.catalog.CreateText;
import io.forager.spark.internal.catalog.ForagerPath;
import io.forager.spark.internal.catalog.ForagerTable;
import io.forager.spark.internal.catalog.ForagerView;
import io.forager.spark.internal.catalog.Namespaces;
import io.forager.spark.internal.read.BucketFunction;
import io.forager.spark.internal.write.StagedCreation;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;

/**
 * A metastore's tables in Spark, read and written by Forager's engine.
 *
 * <pre>
 * spark.sql.catalog.NAME=io.forager.spark.ForagerCatalog
 * spark.sql.catalog.NAME.uri=thrift://HOST:PORT
 * </pre>
 */
public final class ForagerCatalog extends Namespaces
    implements StagingTableCatalog, FunctionCatalog {
  @Override
  public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
    return catalog().tableNames(database(namespace).name()).stream()
        .map(name -> Identifier.of(namespace, name))
        .toArray(Identifier[]::new);
  }

  @Override
  public Table loadTable(Identifier table) throws NoSuchTableException {
    Optional<ForagerPath> path = ForagerPath.named(connection(), table);
    if (path.isPresent()) {
      return path.get();
    }
    io.forager.catalog.Table definition =
        definition(table).orElseThrow(() -> new NoSuchTableException(table));
    return definition.kind() == io.forager.catalog.Table.Kind.VIRTUAL_VIEW
        ? new ForagerView(connection(), options(), definition)
        : new ForagerTable(connection(), definition);
  }

  @Override
  public Table createTable(
      Identifier table, StructType schema, Transform[] layout, Map<String, String> properties)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    TableName name = unusedName(table);
    connection().execute(CreateText.of(name, schema, layout, properties));
    return new ForagerTable(connection(), catalog().table(name));
  }

  @Override
  public StagedTable stageCreate(
      Identifier table, StructType schema, Transform[] layout, Map<String, String> properties)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    String statement = CreateText.of(unusedName(table), schema, layout, properties);
    return new StagedCreation(connection(), statement, schema, false);
  }

  @Override
  public StagedTable stageReplace(
      Identifier table, StructType schema, Transform[] layout, Map<String, String> properties)
      throws NoSuchNamespaceException, NoSuchTableException {
    if (definition(table).isEmpty()) {
      throw new NoSuchTableException(table);
    }
    return stageCreateOrReplace(table, schema, layout, properties);
  }

  @Override
  public StagedTable stageCreateOrReplace(
      Identifier table, StructType schema, Transform[] layout, Map<String, String> properties)
      throws NoSuchNamespaceException {
    TableName name = database(table.namespace()).name().table(table.name());
    return new StagedCreation(
        connection(), CreateText.of(name, schema, layout, properties), schema, true);
  }

  @Override
  public Table alterTable(Identifier table, TableChange... changes) throws NoSuchTableException {
    connection()
        .execute(
            AlterText.of(
                definition(table).orElseThrow(() -> new NoSuchTableException(table)), changes));
    return loadTable(table);
  }

  @Override
  public boolean dropTable(Identifier table) {
    return drop(table, false);
  }

  @Override
  public boolean purgeTable(Identifier table) {
    return drop(table, true);
  }

  @Override
  public void renameTable(Identifier from, Identifier to)
      throws NoSuchTableException, TableAlreadyExistsException {
    io.forager.catalog.Table old =
        definition(from).orElseThrow(() -> new NoSuchTableException(from));
    // Spark hands on the new name as it was typed.
    String[] typed = to.namespace();
    String[] namespace =
        typed.length > 1 && typed[0].equalsIgnoreCase(name())
            ? Arrays.copyOfRange(typed, 1, typed.length)
            : typed;
    try {
      TableName renamed =
          unusedName(Identifier.of(typed.length == 0 ? from.namespace() : namespace, to.name()));
      catalog().alterTable(old.name(), old.withName(renamed), false);
    } catch (NoSuchNamespaceException e) {
      throw new ForagerException(ErrorCode.DATABASE_NOT_FOUND, String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return new Identifier[0];
  }

  /** Only the functions by which tables are bucketed. */
  @Override
  public UnboundFunction loadFunction(Identifier function) throws NoSuchFunctionException {
    return BucketFunction.named(function.name())
        .orElseThrow(() -> new NoSuchFunctionException(function));
  }

  private boolean drop(Identifier table, boolean purge) {
    Optional<io.forager.catalog.Table> found = definition(table);
    found.ifPresent(definition -> catalog().dropTable(definition.name(), purge));
    return found.isPresent();
  }

  private TableName unusedName(Identifier table)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    if (definition(table).isPresent()) {
      throw new TableAlreadyExistsException(table);
    }
    return database(table.namespace()).name().table(table.name());
  }

  private Optional<io.forager.catalog.Table> definition(Identifier table) {
    return databaseName(table.namespace())
        .flatMap(database -> ifFound(() -> catalog().table(database.table(table.name()))));
  }
}
