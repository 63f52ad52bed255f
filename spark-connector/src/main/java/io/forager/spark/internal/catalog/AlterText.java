package io.forager.spark.internal.catalog;

import io.forager.catalog.Table;
import io.forager.spark.internal.SparkTypes;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;

/** Spark's changes to a table, as statements that are run in order. */
public final class AlterText {
  private final Table table;
  private final List<String> alterations = new ArrayList<>();
  private final List<String> added = new ArrayList<>();
  private final List<String> dropped = new ArrayList<>();
  private final Map<String, String> properties = new TreeMap<>();
  private final List<String> unset = new ArrayList<>();

  private AlterText(Table table) {
    this.table = table;
  }

  public static String[] of(Table table, TableChange[] changes) {
    AlterText text = new AlterText(table);
    Stream.of(changes).forEach(text::take);
    return text.finish().stream()
        .map(alteration -> "ALTER TABLE " + Spelling.of(table.name()) + alteration)
        .toArray(String[]::new);
  }

  static String topLevel(String[] path) {
    if (path.length > 1) {
      throw Spelling.unsupported("Naming the struct field " + String.join(".", path) + " here");
    }
    return Syntax.quoteName(path[0]);
  }

  private void take(TableChange change) {
    if (change instanceof TableChange.SetProperty set) {
      if (set.property().equals(TableCatalog.PROP_LOCATION)) {
        alterations.add(Spelling.clause("SET LOCATION", set.value()));
      } else {
        properties.put(set.property(), set.value());
      }
    } else if (change instanceof TableChange.RemoveProperty remove) {
      unset.add(Syntax.quoteString(remove.property()));
    } else if (change instanceof TableChange.ColumnChange ofColumn) {
      takeForColumn(ofColumn, topLevel(ofColumn.fieldNames()));
    } else {
      throw Spelling.unsupported("The change " + change.getClass().getSimpleName());
    }
  }

  private void takeForColumn(TableChange.ColumnChange change, String column) {
    if (change instanceof TableChange.AddColumn add) {
      if (add.position() != null) {
        throw Spelling.unsupported("Adding a column elsewhere than at the end");
      }
      String type = SparkTypes.fromSpark(add.dataType()) + (add.isNullable() ? "" : " NOT NULL");
      added.add(Spelling.column(add.fieldNames()[0], type, add.comment()));
    } else if (change instanceof TableChange.DeleteColumn) {
      dropped.add(column);
    } else if (change instanceof TableChange.RenameColumn rename) {
      alterations.add(" RENAME COLUMN " + column + " TO " + Syntax.quoteName(rename.newName()));
    } else if (change instanceof TableChange.UpdateColumnType type) {
      alterations.add(
          " ALTER COLUMN " + column + " TYPE " + SparkTypes.fromSpark(type.newDataType()));
    } else if (change instanceof TableChange.UpdateColumnComment comment) {
      alterations.add(" ALTER COLUMN " + column + Spelling.clause("COMMENT", comment.newComment()));
    } else {
      throw Spelling.unsupported("The change " + change.getClass().getSimpleName());
    }
  }

  /** Each list is one statement, and so is changed as a whole or not at all. */
  private List<String> finish() {
    if (!added.isEmpty()) {
      if (!dropped.isEmpty() && !table.partitionKeys().isEmpty()) {
        throw Spelling.unsupported("Replacing the partition keys, as REPLACE COLUMNS does,");
      }
      alterations.add(
          (dropped.isEmpty() ? " ADD COLUMNS" : " REPLACE COLUMNS")
              + Spelling.list(added.stream()));
    } else if (!dropped.isEmpty()) {
      alterations.add(" DROP COLUMNS IF EXISTS" + Spelling.list(dropped.stream()));
    }
    if (!properties.isEmpty()) {
      alterations.add(Spelling.clause("SET TBLPROPERTIES", properties));
    }
    if (!unset.isEmpty()) {
      alterations.add(" UNSET TBLPROPERTIES IF EXISTS" + Spelling.list(unset.stream()));
    }
    return alterations;
  }
}
