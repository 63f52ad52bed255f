package io.forager.app.pipeline;

import io.forager.app.Context;
import io.forager.app.query.SqlCommand;
import io.forager.catalog.Catalog;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.PipelineSpec.Library;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.Schedule;
import io.forager.catalog.pipeline.SourceFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** What {@code create} and {@code edit} can set. What is not given stays as it is. */
final class SpecOptions {
  static final String FILES = "SQL files on this machine, which are uploaded to your folder.";

  @Option(
      names = "--library",
      paramLabel = "PATH",
      description = "A source file, folder or glob in the metastore, such as /Shared/sales/**.")
  private List<String> libraries = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "[CATALOG.]SCHEMA",
      description = "Where the datasets go. Default: hive.default.")
  private @Nullable String target;

  @Option(
      names = "--run-as",
      paramLabel = "NAME",
      description =
          "The user or service principal whose privileges updates have. Default: the owner.")
  private @Nullable String runAs;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "An entry of the configuration; with no value, removes it.")
  private Map<String, String> entries = new HashMap<>();

  @ArgGroup private @Nullable Trigger trigger;

  /** Creates a pipeline, or edits one. */
  interface Saver {
    Pipeline save(PipelineSpec spec, Pipelines.Saving saving);
  }

  /** When updates start. */
  static final class Trigger {
    @Option(
        names = "--every",
        paramLabel = "TIME",
        description = "Has the server update it this often, such as 15m or 2h.")
    private @Nullable String every;

    @Option(
        names = "--cron",
        paramLabel = "EXPRESSION",
        description = "Has the server update it at these times, in this machine's zone.")
    private @Nullable String cron;

    @Option(names = "--continuous", description = "Has the server take new input as it comes.")
    private boolean continuous;

    @Option(
        names = "--triggered",
        description = "Updates it only when someone asks. This is the default.")
    boolean triggered;

    private @Nullable Schedule schedule() {
      if (every != null) {
        return Schedule.every(
            Settings.parseDuration(every)
                .orElseThrow(
                    () ->
                        new ForagerException(
                            ErrorCode.INVALID_ARGUMENT,
                            "'" + every + "' is not a time such as 15m")));
      }
      return cron == null ? null : Schedule.cron(cron, ZoneId.systemDefault().getId());
    }
  }

  /** Saves a spec with these options. A dry run comes first, so that a refusal uploads nothing. */
  Pipeline save(Context context, Catalog catalog, PipelineSpec old, List<Path> files, Saver saver)
      throws IOException {
    String folder = uploadFolder(catalog, old);
    Map<String, String> uploads = new LinkedHashMap<>();
    for (Path file : files) {
      if (uploads.put(folder + file.getFileName(), SqlCommand.read(file, context)) != null) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT, "Two of the files are named " + file.getFileName());
      }
    }
    PipelineSpec spec =
        applyTo(
            old,
            Stream.concat(
                    uploads.keySet().stream().map(Library::file),
                    libraries.stream().map(path -> new Library(Library.Kind.GLOB, path)))
                .toList());
    if (spec.libraries().isEmpty()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "A pipeline needs a SQL file, or --library");
    }
    saver.save(spec, new Pipelines.Saving(runAs, false, true));
    SourceFiles stored = ServiceSource.of(catalog, SourceFiles.class);
    uploads.forEach((path, text) -> stored.put(path, text, true));
    return saver.save(spec, new Pipelines.Saving(runAs, false, false));
  }

  /**
   * A new one for each upload, so that a pipeline goes from all its old files to all its new ones
   * at once.
   */
  private static String uploadFolder(Catalog catalog, PipelineSpec spec) {
    return "/Users/%s/pipelines/%s/%d/"
        .formatted(
            catalog.permissions().identity().name(),
            spec.name().replaceAll("[^\\p{L}\\d_-]+", "_"),
            System.currentTimeMillis());
  }

  private PipelineSpec applyTo(PipelineSpec old, List<Library> given) {
    DatabaseName schema = old.target();
    if (target != null) {
      String[] parts = target.split("\\.", 2);
      schema = parts.length == 1 ? DatabaseName.of(target) : new DatabaseName(parts[0], parts[1]);
    }
    Map<String, String> configuration = new HashMap<>(old.configuration());
    entries.forEach(
        (key, value) ->
            configuration.compute(key, (same, before) -> value.isEmpty() ? null : value));
    PipelineSpec spec =
        new PipelineSpec(
            old.name(),
            schema.catalog(),
            schema.name(),
            given.isEmpty() ? old.libraries() : given,
            configuration,
            old.continuous(),
            old.development(),
            old.schedule());
    return trigger == null ? spec : spec.withTrigger(trigger.continuous, trigger.schedule());
  }
}
