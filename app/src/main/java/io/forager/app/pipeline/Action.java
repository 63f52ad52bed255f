package io.forager.app.pipeline;

import io.forager.app.Context;
import io.forager.app.output.Shown;
import io.forager.app.query.QueryOptions;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.pipeline.UpdateQueue;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.scan.Warehouse;
import io.forager.sql.internal.syntax.Suggestions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A subcommand that opens the warehouse and acts on its pipelines. */
abstract class Action implements Callable<Integer> {
  final Context context;

  @Mixin private QueryOptions options = new QueryOptions();

  Action(Context context) {
    this.context = context;
  }

  abstract void run(Warehouse warehouse, Pipelines pipelines)
      throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    try (Warehouse warehouse = options.open(context)) {
      if (warehouse.catalog() instanceof UpdateQueue.Source source) {
        source.updateQueue().tidy();
      }
      run(warehouse, Pipelines.of(warehouse.catalog()));
    }
    return 0;
  }

  /** Prints a row for each item. */
  final <T> void print(List<T> items, List<Shown<T>> columns) throws IOException {
    Shown.print(items, columns, options.format(), context.output());
  }

  /** A subcommand on one pipeline. */
  abstract static class OnOne extends Action {
    @Parameters(index = "0", paramLabel = "PIPELINE", description = "Its name or id.")
    private String given = "";

    OnOne(Context context) {
      super(context);
    }

    abstract void run(Warehouse warehouse, Pipelines pipelines, String id)
        throws IOException, InterruptedException;

    @Override
    final void run(Warehouse warehouse, Pipelines pipelines)
        throws IOException, InterruptedException {
      run(
          warehouse,
          pipelines,
          given.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
              ? given
              : idOfName(pipelines.list()));
    }

    private String idOfName(List<Pipeline> all) {
      List<String> ids =
          all.stream()
              .filter(pipeline -> pipeline.spec().name().equals(given))
              .map(Pipeline::id)
              .toList();
      if (ids.size() > 1) {
        throw new ForagerException(
            ErrorCode.AMBIGUOUS_NAME,
            "Several pipelines are named " + given + ". Give one's id: " + String.join(", ", ids));
      }
      return ids.stream()
          .findFirst()
          .orElseThrow(
              () ->
                  new ForagerException(
                      ErrorCode.OBJECT_NOT_FOUND,
                      "You may view no pipeline named "
                          + given
                          + Suggestions.nearest(
                              given,
                              all.stream().map(pipeline -> pipeline.spec().name()).toList())));
    }
  }
}
