package io.forager.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** TPC-H's queries, from the generator's jar, which the caller has on its class path. */
public final class TpchQueries {
  private TpchQueries() {}

  /** The generator's own text, less its Presto spellings; Q15's view becomes a WITH clause. */
  public static String text(int number) {
    try (InputStream in =
        TpchQueries.class.getResourceAsStream("/io/trino/tpch/queries/q" + number + ".sql")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8)
          .replaceAll("decimal '([0-9.]+)'", "$1")
          .replaceAll("date\\(('[0-9-]+')\\)", "DATE $1")
          .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
          .replace(";", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
