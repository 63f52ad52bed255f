package io.forager.spark.internal.read;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.internal.policy.Policies;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.table.FileSource;
import java.util.List;

/** What a scan reads. Each query lists its files anew, and checks the caller's right to them. */
public sealed interface Source {
  FileSource open(Query query);

  /** A guess at the rows of the partitions that the conditions leave. */
  default double rows(Query query, List<Expr> conditions) {
    FileSource source = open(query);
    return source.estimateRows(conditions.stream().filter(source::decidesByPartition).toList());
  }

  record OfTable(Table table) implements Source {
    @Override
    public FileSource open(Query query) {
      FileSource source = query.table(table);
      if (Policies.protect(table)) {
        throw new ForagerException(
            ErrorCode.PERMISSION_DENIED,
            "PERMISSION_DENIED: %s has a row filter or column mask, and Spark would read its files without them. Query it with the local engine, or through the SQL gateway"
                .formatted(table.name()));
      }
      return source;
    }
  }

  record OfPath(String format, String location) implements Source {
    @Override
    public FileSource open(Query query) {
      return query.path(format, location);
    }
  }
}
