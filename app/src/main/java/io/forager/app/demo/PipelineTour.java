package io.forager.app.demo;

import io.forager.app.Context;
import io.forager.app.output.OutputFormat;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.access.Principal;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import io.forager.sql.internal.dataset.UpdateFollower;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** The demo's pipeline: it runs as a service principal, and two users read its masked column. */
final class PipelineTour {
  private static final String GRANTS =
      """
      CREATE SERVICE PRINCIPAL etl;
      CREATE USER alice;
      CREATE USER bob;
      CREATE GROUP support;
      ALTER GROUP support ADD USER alice;
      CREATE SCHEMA main.sales;
      CREATE FUNCTION main.sales.for_support(name STRING)
        RETURN if(is_account_group_member('support'), name, '***');
      GRANT USE CATALOG ON CATALOG main TO users;
      GRANT USE SCHEMA ON SCHEMA main.sales TO users;
      GRANT CREATE TABLE, CREATE MATERIALIZED VIEW, EXECUTE ON SCHEMA main.sales TO etl;
      GRANT USE ON SERVICE PRINCIPAL etl TO admin;""";

  private static final String SOURCE =
      """
      CREATE OR REFRESH STREAMING TABLE orders
        (CONSTRAINT worth_shipping EXPECT (amount >= 1) ON VIOLATION DROP ROW)
      AS SELECT * FROM STREAM hive.demo.orders;

      CREATE OR REFRESH MATERIALIZED VIEW top_customers (name MASK for_support)
      AS SELECT c.name, c.country, sum(o.amount) AS revenue
      FROM orders o JOIN hive.demo.customers c ON o.customer_id = c.id
      GROUP BY ALL ORDER BY revenue DESC, name LIMIT 3;""";

  private static final String PATH = "/Users/admin/sales.sql";

  private final Context context;
  private final Function<String, Warehouse> warehouses;

  /** {@code warehouses} opens the demo's home as a principal. */
  PipelineTour(Context context, Function<String, Warehouse> warehouses) {
    this.context = context;
    this.warehouses = warehouses;
  }

  void runPipeline() {
    try (Warehouse warehouse = warehouses.apply(Principal.ADMIN)) {
      say("Catalog main gives nothing without a grant.\n");
      execute(warehouse, GRANTS);
      say("The pipeline's source is SQL. Whoever starts it, it has only the privileges of etl.\n");
      say(SOURCE.indent(4));
      ServiceSource.of(warehouse.catalog(), SourceFiles.class).put(PATH, SOURCE, false);
      Pipelines pipelines = Pipelines.of(warehouse.catalog());
      String id =
          pipelines
              .create(
                  PipelineSpec.of(
                      "sales",
                      new DatabaseName("main", "sales"),
                      List.of(PipelineSpec.Library.file(PATH))),
                  Pipelines.Saving.as("etl"))
              .id();
      for (String title : List.of("The first update:", "\nThe second finds nothing new:")) {
        say(title);
        String update = pipelines.start(id, UpdateRequest.NORMAL);
        UpdateFollower.requireCompleted(
            new UpdateFollower(warehouse.catalog(), Engine.of(warehouse)).await(update, () -> {}));
        pipelines.events(id, PipelineEvent.Filter.after(update, 0)).stream()
            .filter(event -> event.dataset() != null)
            .forEach(event -> say("    " + event.message()));
      }
    }
  }

  void readMasked() throws IOException {
    try (Warehouse warehouse = warehouses.apply(Principal.ADMIN)) {
      say("Only etl can read the pipeline's datasets, until they are granted.\n");
      execute(warehouse, "GRANT SELECT ON main.sales.top_customers TO users;");
    }
    for (String user : List.of("alice", "bob")) {
      say((user.equals("alice") ? "alice is in group support:" : "\nbob is not:") + "\n");
      try (Warehouse warehouse = warehouses.apply(user);
          Result result =
              new Session(warehouse)
                  .execute("SELECT * FROM main.sales.top_customers ORDER BY revenue DESC")) {
        OutputFormat.TABLE.print(result, context.output());
      }
    }
  }

  private void execute(Warehouse warehouse, String script) {
    say(script.indent(4));
    Session session = new Session(warehouse);
    SqlText.split(script).forEach(statement -> session.execute(statement, List.of()).close());
  }

  private void say(String text) {
    context.text().println(text);
  }
}
