package io.forager.app.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.scan.Warehouse;
import io.forager.sql.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NameCompleterTest {
  @Test
  void offersWhatFitsThePlace(@TempDir Path home) {
    try (Warehouse warehouse = Warehouse.embedded(home)) {
      Session session = new Session(warehouse);
      Stream.of(
              "CREATE DATABASE shop",
              "CREATE TABLE shop.orders (zone STRING, zip INT) PARTITIONED BY (zday DATE)",
              "CREATE TEMPORARY VIEW staff AS SELECT 1 AS zeal, 2 AS `z z`")
          .forEach(sql -> session.execute(sql).close());

      assertThat(complete(session, "sele|")).containsExactly("select");
      assertThat(complete(session, "SELECT 1 WHER|")).containsExactly("WHERE");
      assertThat(complete(session, "SELECT regexp_repl|")).containsExactly("regexp_replace(");
      assertThat(complete(session, "USE sh|")).containsExactly("shop");
      assertThat(complete(session, "SELECT * FROM s|")).containsExactly("staff", "shop.");
      assertThat(complete(session, "DESCRIBE hive.shop.|")).containsExactly("hive.shop.orders");
      assertThat(complete(session, "SELECT max(o.|) FROM staff, shop.orders AS o"))
          .containsExactly("o.zone", "o.zip", "o.zday");
      assertThat(complete(session, "SELECT 1 FROM shop.orders JOIN staff ON staff.|"))
          .containsExactly("staff.zeal", "staff.`z z`");
      assertThat(complete(session, "SELECT zd| FROM missing JOIN\nshop.orders"))
          .containsExactly("zday");
    }
  }

  /** The bar is the cursor. */
  private static List<String> complete(Session session, String typed) {
    TypedLine line = TypedLine.of(typed.replace("|", ""), typed.indexOf('|'));
    List<Candidate> candidates = new ArrayList<>();
    new NameCompleter(session).complete(null, line, candidates);
    return candidates.stream()
        .map(Candidate::value)
        .filter(text -> text.startsWith(line.word()))
        .toList();
  }
}
