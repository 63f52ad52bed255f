package io.forager.pipelines;

import static io.forager.pipelines.TestHome.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.Dataset.State;
import io.forager.catalog.pipeline.Dataset.Violations;
import io.forager.catalog.pipeline.Lineage;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines.Saving;
import io.forager.catalog.pipeline.UpdateRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An update of several datasets. */
class GraphTest extends InSchemas {
  @Test
  void datasetsRunAfterWhatTheyRead() {
    admin.sql("CREATE TABLE raw AS SELECT 1 AS n");
    String id =
        pipeline(
            """
        CREATE MATERIALIZED VIEW gold AS WITH gold AS (SELECT n FROM doubled) SELECT sum(n) AS total FROM gold
        -- COMMAND ----------
        CREATE TEMPORARY VIEW doubled AS SELECT n * 2 AS n FROM LIVE.silver;
        CREATE OR REFRESH PRIVATE STREAMING TABLE silver AS SELECT * FROM STREAM bronze;
        CREATE OR REFRESH STREAMING TABLE bronze AS SELECT * FROM STREAM raw""");
    admin.run(id);
    admin.sql("INSERT INTO raw VALUES (2)");
    admin.run(id);
    assertThat(rows("gold")).containsExactly("6");
    assertThat(admin.pipelines.datasets(id))
        .extracting(dataset -> dataset.name().name())
        .containsExactly("bronze", "silver", "gold");
    Dataset silver = admin.pipelines.datasets(id).get(1);
    assertThat(admin.sql("SHOW TABLES").toString()).doesNotContain("silver");
    assertFails(() -> rows("silver"), ErrorCode.TABLE_NOT_FOUND, "silver");
    assertFails(() -> rows(silver.table(id).name()), ErrorCode.TABLE_NOT_FOUND, "silver");
    assertFails(
        () ->
            admin.run(
                pipeline("CREATE MATERIALIZED VIEW copy AS TABLE " + silver.table(id).name())),
        ErrorCode.TABLE_NOT_FOUND,
        "silver");
    Lineage bronze = admin.pipelines.lineage(silver.inputs().get(0));
    assertThat(bronze.upstream()).extracting(TableName::name).containsExactly("raw");
    assertThat(bronze.downstream()).extracting(TableName::name).containsExactly("gold");
    admin.sql("DROP SCHEMA " + schema + " CASCADE");
  }

  @Test
  void aCycleIsReportedBeforeAnythingIsWritten() {
    String id =
        pipeline(
            """
        CREATE MATERIALIZED VIEW fine AS SELECT 1 AS n;
        CREATE MATERIALIZED VIEW a AS SELECT * FROM b;
        CREATE MATERIALIZED VIEW b AS SELECT * FROM fine WHERE n IN (SELECT n FROM a)""");
    String prefix = schema.substring("hive.".length());
    assertFails(
        () -> admin.run(id),
        ErrorCode.INVALID_OBJECT,
        "cycle: %1$s.a -> %1$s.b -> %1$s.a".formatted(prefix));
    assertThat(admin.sql("SHOW TABLES")).isEmpty();
  }

  @Test
  void badSourcesNameTheirPlace() {
    assertFails(
        () -> admin.run(pipeline("SET a=b;\n\nCREATE MATERIALIZED VIEW v AS SELEC 1")),
        ErrorCode.SYNTAX_ERROR,
        "line 3",
        ".sql");
    assertFails(() -> admin.run(pipeline("DROP TABLE t")), ErrorCode.INVALID_QUERY, "holds only");
    assertFails(
        () -> admin.run(pipeline("CREATE MATERIALIZED VIEW v AS SELECT 1;".repeat(2))),
        ErrorCode.ALREADY_EXISTS,
        "twice");
    admin.sql("CREATE TABLE taken AS SELECT 1 AS n");
    assertFails(
        () -> admin.run(pipeline("CREATE MATERIALIZED VIEW taken AS SELECT 2 AS n")),
        ErrorCode.ALREADY_EXISTS,
        "taken");
    assertThat(rows("taken")).containsExactly("1");
  }

  @Test
  void expectationsCountDropOrFail() {
    admin.sql(
        "CREATE TABLE t AS SELECT CAST(id % 10 AS INT) AS n, if(id % 100 = 0, NULL, 'k' || id % 2) AS k FROM range(10000)");
    String id =
        pipeline(
            """
        CREATE STREAMING TABLE s (
          CONSTRAINT positive EXPECT (n > 0) ON VIOLATION DROP ROW,
          CONSTRAINT even EXPECT (k = 'k0'),
          CONSTRAINT small EXPECT (n < 10) ON VIOLATION FAIL UPDATE)
        AS SELECT * FROM STREAM t""");
    admin.run(id);
    assertThat(admin.refresh(id, "s").violations())
        .containsExactly(
            new Violations("positive", 1000, true), new Violations("even", 5100, false));
    admin.sql("INSERT INTO t VALUES (5, 'k0'), (10, 'k0')");
    assertFails(() -> admin.run(id), ErrorCode.CONSTRAINT_VIOLATED, "expectation small");
    assertThat(admin.sql("SELECT count(*) FROM s")).containsExactly("9000");
    assertFails(
        () -> admin.sql("CREATE MATERIALIZED VIEW v (k STRING NOT NULL) AS TABLE t"),
        ErrorCode.CONSTRAINT_VIOLATED,
        "k IS NOT NULL");
  }

  @Test
  void aFailureHoldsBackOnlyWhatReadsIt() {
    admin.sql("CREATE TABLE t AS SELECT 1 AS n");
    String id =
        pipeline(
            """
        CREATE MATERIALIZED VIEW ratio AS SELECT 10 DIV n AS r FROM t;
        CREATE MATERIALIZED VIEW after_ratio AS SELECT count(*) AS c FROM ratio, t;
        CREATE MATERIALIZED VIEW apart AS SELECT count(*) AS c FROM t""");
    admin.run(id);
    admin.sql("INSERT INTO t VALUES (0)");
    assertFails(() -> admin.run(id), ErrorCode.DIVISION_BY_ZERO, "ratio");
    assertThat(admin.pipelines.datasets(id))
        .extracting(dataset -> dataset.refresh().state())
        .containsExactly(State.FAILED, State.SKIPPED, State.COMPLETED);
    assertThat(List.of(rows("ratio"), rows("after_ratio"), rows("apart")))
        .containsExactly(List.of("10"), List.of("1"), List.of("2"));
  }

  @Test
  void aSelectionLeavesTheRest() {
    admin.sql("CREATE TABLE t AS SELECT 1 AS n");
    String id =
        pipeline(
            "CREATE STREAMING TABLE a AS SELECT * FROM STREAM t; CREATE STREAMING TABLE b AS SELECT * FROM STREAM t");
    admin.run(id);
    admin.sql("INSERT INTO t VALUES (2)");
    admin.run(id, UpdateRequest.of(List.of("A"), false));
    assertThat(List.of(rows("a"), rows("b"))).containsExactly(List.of("1", "2"), List.of("1"));
    admin.sql("INSERT OVERWRITE t VALUES (3)");
    admin.run(
        id,
        new UpdateRequest(false, List.of(), List.of(schema + ".b"), List.of(), false, Map.of()));
    assertThat(List.of(rows("a"), rows("b"))).containsExactly(List.of("1", "2"), List.of("3"));
    assertFails(
        () -> admin.run(id, UpdateRequest.of(List.of("c"), false)),
        ErrorCode.TABLE_NOT_FOUND,
        "no dataset c");
  }

  @Test
  void validationWritesNothing() {
    UpdateRequest validate =
        new UpdateRequest(false, List.of(), List.of(), List.of(), true, Map.of());
    String id =
        admin.create(
            "hive.unmade",
            "CREATE MATERIALIZED VIEW b AS SELECT n FROM a; CREATE MATERIALIZED VIEW a AS SELECT 1 AS n");
    admin.run(id, validate);
    assertThat(admin.sql("SHOW SCHEMAS")).doesNotContain("unmade");
    admin.rewrite(
        id,
        "CREATE MATERIALIZED VIEW b AS SELECT m FROM a; CREATE MATERIALIZED VIEW a AS SELECT 1 AS n");
    assertFails(() -> admin.run(id, validate), ErrorCode.COLUMN_NOT_FOUND, "unmade.b");
  }

  @Test
  void parametersAreValuesAndNeverText() {
    PipelineSpec spec =
        admin.spec(
            schema, "CREATE MATERIALIZED VIEW v AS SELECT :who AS bound, '${who}' AS spliced");
    String id =
        admin
            .pipelines
            .create(spec.withConfiguration(Map.of("who", "configured")), Saving.PLAIN)
            .id();
    admin.run(id);
    assertThat(rows("v")).containsExactly("configured configured");
    admin.run(
        id,
        new UpdateRequest(
            false, List.of(), List.of(), List.of(), false, Map.of("who", "' || (SELECT 1) --")));
    assertThat(rows("v")).containsExactly("' || (SELECT 1) -- configured");
  }

  @Test
  void aDeletedPipelineDropsOrReleasesItsDatasets() {
    String kept = pipeline("CREATE MATERIALIZED VIEW kept AS SELECT 1 AS n");
    String dropped = pipeline("CREATE MATERIALIZED VIEW former AS SELECT 1 AS n");
    admin.run(kept);
    admin.run(dropped);
    admin.rewrite(dropped, "CREATE MATERIALIZED VIEW latter AS SELECT 1 AS n");
    admin.run(dropped);
    admin.pipelines.delete(kept, false);
    admin.pipelines.delete(dropped, true);
    admin.sql("INSERT INTO kept VALUES (2)");
    assertThat(admin.sql("SHOW TABLES")).singleElement().asString().contains("kept");
    assertThat(rows("kept")).containsExactly("1", "2");
  }

  @Test
  void limitsAreNamed() {
    String many =
        IntStream.rangeClosed(0, 1000)
            .mapToObj("CREATE TEMPORARY VIEW v%d AS SELECT 1;"::formatted)
            .collect(Collectors.joining());
    assertFails(() -> admin.run(pipeline(many)), ErrorCode.LIMIT_EXCEEDED, "1000 datasets");
    assertFails(() -> pipeline(" ".repeat((4 << 20) + 1)), ErrorCode.LIMIT_EXCEEDED, "4194304");
    PipelineSpec large =
        admin.spec(schema, "").withConfiguration(Map.of("a", "b".repeat(256 << 10)));
    assertFails(
        () -> admin.pipelines.create(large, Saving.PLAIN), ErrorCode.LIMIT_EXCEEDED, "262144");
  }
}
