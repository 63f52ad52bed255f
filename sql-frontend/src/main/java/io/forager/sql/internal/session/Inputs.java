package io.forager.sql.internal.session;

import io.forager.catalog.Catalog;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.plan.TableSource;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.PathTable;
import org.jspecify.annotations.Nullable;

/**
 * Has a say in what a statement reads. A pipeline's update follows and narrows its queries by this.
 */
public interface Inputs {
  /** Those of an ordinary statement. */
  Inputs PLAIN = new Inputs() {};

  /** The table that a name stands for, where the statement itself gives it. */
  default TableName resolve(TableName name) {
    return name;
  }

  /** What to bind in place of a table that may not exist yet; null to look it up. */
  default @Nullable TableSource standIn(TableName name, boolean stream) {
    return null;
  }

  /** The files to read of a table, given all of them. */
  default FileSource table(Table table, FileSource files, boolean stream) {
    return files;
  }

  /** The files to read at a path, with the rights of a catalog's caller. */
  default FileSource path(Query query, Catalog rights, PathTable.Request request, boolean stream) {
    return PathTable.list(query.context(), rights.permissions(), request).all();
  }

  /**
   * Tells of a table, view, function or value that the result depends on. Its text must show any
   * change.
   */
  default void uses(Object definition) {}

  /** Tells that the result may change though nothing that it uses does. */
  default void varies() {}

  /** The value of a {@code :name} marker; null if it has none. */
  default @Nullable String parameter(String name) {
    return null;
  }
}
