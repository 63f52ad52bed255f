package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.PipelineSpec.Library;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.Schedule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's spec. The fields from {@code target} on are only sent, never shown.
 *
 * @param target the old name of {@code schema}
 */
record PipelineSettings(
    @Nullable String id,
    @Nullable String name,
    @Nullable String catalog,
    @Nullable String schema,
    List<PipelineLibrary> libraries,
    Map<String, String> configuration,
    boolean continuous,
    boolean development,
    @Nullable Trigger trigger,
    @Nullable String target,
    @Nullable Who runAs,
    @Nullable Boolean dryRun,
    @Nullable Boolean allowDuplicateNames,
    @Nullable Long expectedLastModified,
    @Nullable Unsupported filters,
    @Nullable Unsupported ingestionDefinition) {

  record LibraryPath(String path) {}

  record LibraryGlob(String include) {}

  record PipelineLibrary(
      @Nullable LibraryPath file, @Nullable LibraryPath notebook, @Nullable LibraryGlob glob) {
    static PipelineLibrary of(Library library) {
      return switch (library.kind()) {
        case FILE -> new PipelineLibrary(new LibraryPath(library.path()), null, null);
        case NOTEBOOK -> new PipelineLibrary(null, new LibraryPath(library.path()), null);
        case GLOB -> new PipelineLibrary(null, null, new LibraryGlob(library.path()));
      };
    }

    Library toLibrary() {
      List<Library> given = new ArrayList<>();
      if (file != null) {
        given.add(new Library(Library.Kind.FILE, file.path));
      }
      if (notebook != null) {
        given.add(new Library(Library.Kind.NOTEBOOK, notebook.path));
      }
      if (glob != null) {
        given.add(new Library(Library.Kind.GLOB, glob.include));
      }
      if (given.size() != 1) {
        throw Request.invalid("A library has exactly one of file, notebook and glob");
      }
      return given.get(0);
    }
  }

  record CronTrigger(String quartzCronSchedule, @Nullable String timezoneId) {}

  /** With neither field, updates start only when someone asks. */
  record Trigger(@Nullable CronTrigger cron, @Nullable Long everySeconds) {
    static Trigger of(Schedule schedule) {
      return schedule.cron() == null
          ? new Trigger(null, schedule.everySeconds())
          : new Trigger(new CronTrigger(schedule.cron(), schedule.zone()), null);
    }

    @Nullable Schedule toSchedule() {
      if (cron == null) {
        return everySeconds == null ? null : Schedule.every(Duration.ofSeconds(everySeconds));
      }
      if (everySeconds != null) {
        throw Request.invalid("A trigger has cron or every_seconds, not both");
      }
      return Schedule.cron(
          cron.quartzCronSchedule, Objects.requireNonNullElse(cron.timezoneId, "UTC"));
    }
  }

  static PipelineSettings of(@Nullable String id, PipelineSpec spec) {
    return new PipelineSettings(
        id,
        spec.name(),
        spec.catalog(),
        spec.schema(),
        spec.libraries().stream().map(PipelineLibrary::of).toList(),
        spec.configuration(),
        spec.continuous(),
        spec.development(),
        spec.schedule() == null ? null : Trigger.of(spec.schedule()),
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  PipelineSpec toSpec(Supplier<String> nameIfNone) {
    if (schema != null && target != null && !schema.equalsIgnoreCase(target)) {
      throw Request.invalid("Give schema or target, not both: target is the old name of schema");
    }
    return new PipelineSpec(
        name == null ? nameIfNone.get() : name,
        catalog,
        schema == null ? target : schema,
        libraries.stream().map(PipelineLibrary::toLibrary).toList(),
        configuration,
        continuous,
        development,
        trigger == null ? null : trigger.toSchedule());
  }

  Pipelines.Saving saving(Request request) {
    return new Pipelines.Saving(
        runAs == null ? null : runAs.name(request),
        Boolean.TRUE.equals(allowDuplicateNames),
        Boolean.TRUE.equals(dryRun));
  }
}
