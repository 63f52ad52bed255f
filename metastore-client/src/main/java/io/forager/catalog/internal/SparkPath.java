package io.forager.catalog.internal;

import io.forager.catalog.Catalog;
import io.forager.catalog.Table;
import io.forager.catalog.internal.service.ServiceSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spark finds a data source's files by the SerDe property {@code path}, and never by the table's
 * location. With none, or a stale one, it reads no rows.
 */
public final class SparkPath {
  private static final String PROVIDER = "spark.sql.sources.provider";
  private static final String PATH = "path";

  /** The sources that Forager declares. Others, such as JDBC, may have no folder. */
  private static final Set<String> DECLARED = Set.of("csv", "json", "text");

  private SparkPath() {}

  /** A new table, whose location is now known. */
  public static Table filled(Table table) {
    return DECLARED.contains(table.parameters().getOrDefault(PROVIDER, ""))
            && serdeParameters(table).keySet().stream().noneMatch(PATH::equalsIgnoreCase)
        ? atLocation(table)
        : table;
  }

  /** A table whose folder may have been moved from {@code former}. */
  public static Table following(Table table, @Nullable String former) {
    return former != null
            && table.parameters().containsKey(PROVIDER)
            && former.equals(serdeParameters(table).get(PATH))
        ? atLocation(table)
        : table;
  }

  /** After a table is made or renamed, does for a stock metastore what Forager's does itself. */
  public static void mend(Catalog catalog, Table requested) {
    if (requested.parameters().containsKey(PROVIDER) && !ServiceSource.isForager(catalog)) {
      Table stored = catalog.table(requested.name());
      Table mended = filled(following(stored, requested.location()));
      if (!mended.equals(stored)) {
        catalog.alterTable(stored.name(), mended, false);
      }
    }
  }

  private static Table atLocation(Table table) {
    if (table.location() == null) {
      return table;
    }
    Map<String, String> parameters = new LinkedHashMap<>(serdeParameters(table));
    parameters.put(PATH, table.location());
    return table.withLayout(
        table.layout().withFormat(table.layout().format().withSerdeParameters(parameters)));
  }

  private static Map<String, String> serdeParameters(Table table) {
    return table.layout().format().serdeParameters();
  }
}
