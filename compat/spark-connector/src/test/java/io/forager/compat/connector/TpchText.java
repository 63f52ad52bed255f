package io.forager.compat.connector;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** TPC-H's tables and queries, from the generator. */
final class TpchText {
  private static final double SCALE = 0.02;

  private TpchText() {}

  /** Writes text files, and returns the statements that load them into the current database. */
  static String load(Path folder) throws IOException {
    StringBuilder script = new StringBuilder();
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      Path files = Files.createDirectories(folder.resolve(name));
      try (Writer out = Files.newBufferedWriter(files.resolve("rows"))) {
        for (TpchEntity row : table.createGenerator(SCALE, 1, 1)) {
          out.write(row.toLine() + "\n");
        }
      }
      String layout =
          switch (name) {
            case "lineitem" -> "PARTITIONED BY (l_returnflag)";
            case "orders" -> "CLUSTERED BY (o_orderkey) INTO 2 BUCKETS STORED AS ORC";
            default -> "";
          };
      script.append(
          """
          CREATE EXTERNAL TABLE %1$s_text (%2$s) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION '%3$s';
          CREATE TABLE %1$s %4$s AS SELECT * FROM %1$s_text;
          """
              .formatted(
                  name,
                  table.getColumns().stream().map(TpchText::column).collect(joining(", ")),
                  files.toUri(),
                  layout));
    }
    return script.toString();
  }

  private static String column(TpchColumn<?> column) {
    return column.getColumnName()
        + switch (column.getType().getBase()) {
          case IDENTIFIER -> " BIGINT";
          case INTEGER -> " INT";
          case DATE -> " DATE";
          case DOUBLE -> " DECIMAL(12, 2)";
          case VARCHAR -> " STRING";
        };
  }
}
