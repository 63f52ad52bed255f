package io.forager.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs a pipeline that follows {@link Inserts}' table, and must take each row once. */
final class Updates implements Job {
  private static final String PATH = "/Shared/soak.sql";
  private static final String SOURCE =
      """
      CREATE OR REFRESH STREAMING TABLE copied AS SELECT * FROM STREAM hive.default.entries;
      CREATE OR REFRESH MATERIALIZED VIEW counted AS
        SELECT count(*) AS taken, count(DISTINCT writer, n, side) AS different FROM copied""";
  private static final Set<String> ENDS = Set.of("COMPLETED", "FAILED", "CANCELED");
  private static final long POLL_MILLIS = 300;

  private final RestClient rest;
  private final Sql sql;
  private final String pipeline;

  Updates(RestClient rest, Sql sql) throws IOException {
    this.rest = rest;
    this.sql = sql;
    rest.post("workspace/import", Map.of("path", PATH, "content", SOURCE.getBytes(UTF_8)));
    JsonNode created =
        rest.post(
            "pipelines",
            Map.of(
                "name", "soak",
                "catalog", "main",
                "schema", "soak",
                "libraries", List.of(Map.of("file", Map.of("path", PATH)))));
    pipeline = "pipelines/" + created.path("pipeline_id").asText();
  }

  @Override
  public void step(int number) throws Exception {
    update();
    requireZero("SELECT CAST(taken - different AS INT) FROM main.soak.counted", "repeated");
  }

  @Override
  public void checkAll() throws Exception {
    step(0);
    requireZero(
        """
        SELECT CAST(count(*) AS INT) FROM entries e FULL JOIN main.soak.copied c
          ON e.writer = c.writer AND e.n = c.n AND e.side = c.side
        WHERE e.n IS NULL OR c.n IS NULL""",
        "lost or invented");
    requireZero(
        "SELECT CAST((SELECT count(*) FROM entries) - taken AS INT) FROM main.soak.counted",
        "not counted");
  }

  private void update() throws IOException, InterruptedException {
    // An update whose start or end went unanswered may still be active.
    for (JsonNode former : rest.get(pipeline + "/updates?max_results=1").path("updates")) {
      await(former);
    }
    JsonNode started = rest.post(pipeline + "/updates", Map.of());
    if (!await(started).equals("COMPLETED")) {
      throw new IOException("An update failed: " + rest.get(pipeline + "/events?max_results=2"));
    }
  }

  private String await(JsonNode update) throws IOException, InterruptedException {
    String path = pipeline + "/updates/" + update.path("update_id").asText();
    while (true) {
      String state = rest.get(path).path("update").path("state").asText();
      if (ENDS.contains(state)) {
        return state;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private void requireZero(String query, String fault) throws Exception {
    List<Integer> rows = sql.numbers(query);
    WrongAnswer.unless(
        rows.equals(List.of(0)), "Rows that the pipeline has " + fault + ": " + rows);
  }
}
