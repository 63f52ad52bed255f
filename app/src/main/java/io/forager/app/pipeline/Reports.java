package io.forager.app.pipeline;

import static io.forager.app.output.Shown.count;
import static io.forager.app.output.Shown.text;
import static io.forager.app.output.Shown.time;

import io.forager.app.Context;
import io.forager.app.output.Shown;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Principal;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.Update;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The subcommands that show pipelines, and what they have done. */
final class Reports {
  private Reports() {}

  static String line(PipelineEvent event) {
    return "%tT  %-5s  %s".formatted(Shown.local(event.millis()), event.level(), event.message());
  }

  private static @Nullable String name(@Nullable Principal principal) {
    return principal == null ? null : principal.name();
  }

  @Command(name = "list", description = "Lists the pipelines that you may view.")
  static final class ListAll extends Action {
    ListAll(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines) throws IOException {
      print(
          pipelines.list(),
          List.of(
              text("name", each -> each.spec().name()),
              text("id", Pipeline::id),
              text("target", each -> each.spec().target()),
              text("owner", each -> name(each.owner())),
              text("run_as", each -> name(each.runAs())),
              text(
                  "trigger",
                  each -> each.spec().continuous() ? "continuous" : each.spec().schedule()),
              text(
                  "last_update",
                  each ->
                      each.latestUpdates().isEmpty() ? null : each.latestUpdates().get(0).state()),
              time("next_update", Pipeline::dueMillis)));
    }
  }

  @Command(
      name = "show",
      description = "Shows a pipeline's datasets in order, with their inputs and rows.")
  static final class Show extends Action.OnOne {
    @Option(
        names = "--source",
        description = "Prints the SQL that it runs, and its configuration, instead.")
    private boolean source;

    Show(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) throws IOException {
      if (source) {
        pipelines
            .get(id)
            .spec()
            .configuration()
            .forEach((key, value) -> context.text().println("-- " + key + "=" + value));
        pipelines
            .sources(id)
            .forEach(
                file -> context.text().println("-- " + file.path() + "\n" + file.text().strip()));
        return;
      }
      print(
          pipelines.datasets(id),
          List.of(
              text("dataset", Dataset::name),
              text("kind", each -> (each.isPrivate() ? "private " : "") + each.kind().words()),
              text(
                  "reads",
                  each ->
                      Stream.concat(
                              each.inputs().stream().map(TableName::toString),
                              each.paths().stream())
                          .collect(Collectors.joining(", "))),
              count("rows", each -> each.refresh() == null ? -1 : each.refresh().rows()),
              text("last_refresh", each -> each.refresh() == null ? null : each.refresh().state()),
              time("at", each -> each.refresh() == null ? 0 : each.refresh().millis())));
    }
  }

  @Command(name = "updates", description = "Lists a pipeline's updates, newest first.")
  static final class Updates extends Action.OnOne {
    @Option(names = "--limit", paramLabel = "N", description = "Default: 25.")
    private int limit = 25;

    Updates(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) throws IOException {
      print(
          pipelines.updates(id, null, limit),
          List.of(
              text("id", Update::id),
              text("state", Update::state),
              text("started_by", Update::startedBy),
              time("started", Update::createdMillis),
              count("millis", each -> each.endedMillis() - each.createdMillis()),
              text(
                  "failure",
                  each ->
                      each.status().failure() == null ? null : each.status().failure().message())));
    }
  }

  /** A subcommand that shows the latest of a pipeline's entries, oldest first. */
  private abstract static class Latest extends Action.OnOne {
    @Option(names = "--update", paramLabel = "ID", description = "Only those of this update.")
    private @Nullable String update;

    @Option(names = "--limit", paramLabel = "N", description = "Default: 100.")
    private int limit = 100;

    Latest(Context context) {
      super(context);
    }

    List<PipelineEvent> latest(Function<PipelineEvent.Filter, List<PipelineEvent>> entries) {
      return entries.apply(PipelineEvent.Filter.newest(update, limit)).stream()
          .sorted(Comparator.comparing(PipelineEvent::id))
          .toList();
    }
  }

  @Command(name = "events", description = "Shows a pipeline's latest events.")
  static final class Events extends Latest {
    Events(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) throws IOException {
      print(
          latest(filter -> pipelines.events(id, filter)),
          List.of(
              time("time", PipelineEvent::millis),
              text("level", PipelineEvent::level),
              text("type", PipelineEvent::type),
              text("message", PipelineEvent::message)));
    }
  }

  @Command(
      name = "logs",
      description = "Shows a pipeline's latest logs, to its owner and to admins.")
  static final class Logs extends Latest {
    Logs(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) {
      latest(filter -> pipelines.logs(id, filter))
          .forEach(entry -> context.text().println(line(entry)));
    }
  }
}
