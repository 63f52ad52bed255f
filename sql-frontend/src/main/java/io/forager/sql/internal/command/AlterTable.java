package io.forager.sql.internal.command;

import io.forager.catalog.Catalog;
import io.forager.catalog.Constraint;
import io.forager.catalog.Layout;
import io.forager.catalog.Owner;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.SparkPath;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.AddConstraintContext;
import io.forager.sql.internal.grammar.SqlParser.AddPartitionsContext;
import io.forager.sql.internal.grammar.SqlParser.AlterTableContext;
import io.forager.sql.internal.grammar.SqlParser.AlterationContext;
import io.forager.sql.internal.grammar.SqlParser.ColumnDefinitionContext;
import io.forager.sql.internal.grammar.SqlParser.DropConstraintContext;
import io.forager.sql.internal.grammar.SqlParser.DropPartitionsContext;
import io.forager.sql.internal.grammar.SqlParser.ExchangeContext;
import io.forager.sql.internal.grammar.SqlParser.OtherAlterationContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionSpecContext;
import io.forager.sql.internal.grammar.SqlParser.RecoverPartitionsContext;
import io.forager.sql.internal.grammar.SqlParser.RenamePartitionContext;
import io.forager.sql.internal.grammar.SqlParser.RenameTableContext;
import io.forager.sql.internal.grammar.SqlParser.ReplaceQueryContext;
import io.forager.sql.internal.grammar.SqlParser.SetLocationContext;
import io.forager.sql.internal.grammar.SqlParser.SetOwnerContext;
import io.forager.sql.internal.grammar.SqlParser.SetPropertiesContext;
import io.forager.sql.internal.grammar.SqlParser.SetSerdeContext;
import io.forager.sql.internal.grammar.SqlParser.TouchContext;
import io.forager.sql.internal.grammar.SqlParser.UnsetPropertiesContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.Trees;
import org.jspecify.annotations.Nullable;

/** Carries out one ALTER TABLE or ALTER VIEW. */
final class AlterTable {
  private final Compilation compilation;
  private final Catalog catalog;
  private final AlterTableContext alter;
  private final AlterationContext change;
  private final Table table;
  private final Partitions partitions;

  AlterTable(Compilation compilation, AlterTableContext alter) {
    if (compilation.session().temporaryView(alter.qualifiedName()) != null) {
      throw Syntax.unsupported(alter, "Altering a temporary view");
    }
    this.compilation = compilation;
    this.catalog = compilation.session().catalog();
    this.alter = alter;
    this.change = alter.alteration();
    this.table = compilation.session().table(alter.qualifiedName());
    this.partitions = new Partitions(compilation, table);
  }

  void run() {
    boolean suitsBoth =
        change instanceof RenameTableContext
            || change instanceof SetPropertiesContext
            || change instanceof UnsetPropertiesContext
            || change instanceof SetOwnerContext;
    if (!suitsBoth || alter.VIEW() != null) {
      Views.checkKind(table, alter.VIEW() != null, "ALTER");
    }
    PolicyClauses.requireManager(compilation.session(), table);
    if (!Trees.findAllRuleNodes(change, SqlParser.RULE_columnMask).isEmpty()) {
      throw Syntax.unsupported(change, "MASK here, rather than in ALTER COLUMN with SET MASK,");
    }
    if (change instanceof OtherAlterationContext other) {
      throw Syntax.unsupported(other, "ALTER TABLE with " + other.what.getText());
    }
    Constraints constraints = new Constraints(table.name());
    List<List<Constraint>> ofColumns =
        Trees.findAllRuleNodes(change, SqlParser.RULE_columnDefinition).stream()
            .flatMap(column -> constraints.of((ColumnDefinitionContext) column).stream())
            .toList();
    if (alter.partitionSpec() != null) {
      if (!ofColumns.isEmpty()) {
        throw Syntax.unsupported(change, "A constraint on a partition");
      }
      alterPartitions(alter.partitionSpec());
    } else if (change instanceof AddConstraintContext add) {
      catalog.addConstraint(constraints.of(add.tableConstraint()));
    } else if (change instanceof DropConstraintContext drop) {
      catalog.dropConstraint(table.name(), Syntax.lowerName(drop.word()));
    } else if (change instanceof AddPartitionsContext add) {
      partitions.add(add);
    } else if (change instanceof DropPartitionsContext drop) {
      partitions.drop(drop);
    } else if (change instanceof ExchangeContext exchange) {
      Table source = compilation.session().table(exchange.qualifiedName());
      PolicyClauses.requireManager(compilation.session(), source);
      new Partitions(compilation, source).moveTo(table, exchange.partitionSpec());
    } else if (change instanceof RecoverPartitionsContext) {
      new Repair(compilation, table).run(true, false);
    } else if (change instanceof TouchContext touch && touch.partitionSpec() != null) {
      alterPartitions(touch.partitionSpec());
    } else {
      Table altered = altered();
      catalog.alterTable(table.name(), altered, change.getToken(SqlParser.CASCADE, 0) != null);
      SparkPath.mend(catalog, altered);
      ofColumns.forEach(catalog::addConstraint);
    }
  }

  private Table altered() {
    if (change instanceof RenameTableContext rename) {
      return table.withName(
          SessionState.tableName(rename.qualifiedName(), table.name().database()));
    }
    if (change instanceof ReplaceQueryContext replace) {
      Views.checkKind(table, true, "ALTER");
      return Views.withQuery(compilation, table, replace.query());
    }
    if (change instanceof SetOwnerContext set) {
      return with(table.kind(), Clauses.owner(set.owner()));
    }
    if (change instanceof SetLocationContext set) {
      String location = Clauses.location(set.location().string());
      // Spark reads a data source from this SerDe property instead.
      Map<String, String> serde = new LinkedHashMap<>(table.layout().format().serdeParameters());
      serde.replace("path", location);
      return table
          .withLocation(location)
          .withLayout(
              table.layout().withFormat(table.layout().format().withSerdeParameters(serde)));
    }
    Map<String, String> properties = properties(table.parameters());
    if (properties == null) {
      return table.withLayout(layout(table.layout()));
    }
    String external = properties.get("EXTERNAL");
    if (table.view() != null || Objects.equals(external, table.parameters().get("EXTERNAL"))) {
      return table.withParameters(properties);
    }
    return with(
            Boolean.parseBoolean(external) ? Table.Kind.EXTERNAL_TABLE : Table.Kind.MANAGED_TABLE,
            table.owner())
        .withParameters(properties);
  }

  private void alterPartitions(PartitionSpecContext spec) {
    if (change instanceof RenamePartitionContext rename) {
      Partition old = partitions.one(spec);
      catalog.renamePartition(
          table.name(), old.values(), old.withValues(partitions.newValues(rename.partitionSpec())));
    } else if (change instanceof SetLocationContext set) {
      String location = partitions.location(set.location());
      catalog.alterPartitions(table.name(), List.of(partitions.one(spec).withLocation(location)));
    } else {
      catalog.alterPartitions(
          table.name(), partitions.atLeastOne(spec).stream().map(this::altered).toList());
    }
  }

  private Partition altered(Partition partition) {
    Map<String, String> properties = properties(partition.parameters());
    return properties != null
        ? partition.withParameters(properties)
        : partition.withLayout(layout(partition.layout()));
  }

  /** The changed properties, or null if the change is to something else. */
  private @Nullable Map<String, String> properties(Map<String, String> old) {
    if (change instanceof SetPropertiesContext set) {
      return Clauses.merge(old, set.properties());
    }
    if (change instanceof UnsetPropertiesContext unset && unset.TBLPROPERTIES() != null) {
      return LayoutChanges.without(old, unset);
    }
    if (change instanceof TouchContext) {
      // The metastore sets the time anew where it is missing.
      Map<String, String> touched = new LinkedHashMap<>(old);
      touched.remove(CreateStatements.LAST_CHANGE);
      return touched;
    }
    return null;
  }

  private Layout layout(Layout old) {
    boolean serdeProperties =
        change instanceof UnsetPropertiesContext
            || (change instanceof SetSerdeContext serde && serde.SERDE() == null);
    if (SparkTables.isDataSource(table) && !serdeProperties) {
      throw Syntax.unsupported(change, "Changing the schema or format of a Spark data source");
    }
    Layout layout = LayoutChanges.apply(compilation, old, change);
    Clauses.checkDistinct(
        table.name(), Stream.concat(layout.columns().stream(), table.partitionKeys().stream()));
    return layout;
  }

  private Table with(Table.Kind kind, @Nullable Owner owner) {
    return new Table(
        table.name(),
        kind,
        table.layout(),
        table.location(),
        table.partitionKeys(),
        table.parameters(),
        owner,
        table.createTime(),
        table.view(),
        table.details());
  }
}
