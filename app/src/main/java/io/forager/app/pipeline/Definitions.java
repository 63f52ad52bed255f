package io.forager.app.pipeline;

import io.forager.app.Context;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands that make, change and delete a pipeline. */
final class Definitions {
  private Definitions() {}

  @Command(name = "create", description = "Makes a pipeline from SQL files, and prints its id.")
  static final class Create extends Action {
    @Parameters(index = "0", paramLabel = "NAME")
    private String name = "";

    @Parameters(index = "1..*", paramLabel = "FILE", description = SpecOptions.FILES)
    private List<Path> files = new ArrayList<>();

    @Mixin private SpecOptions spec = new SpecOptions();

    Create(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines) throws IOException {
      context
          .text()
          .println(
              spec.save(
                      context,
                      warehouse.catalog(),
                      PipelineSpec.of(name, DatabaseName.DEFAULT, List.of()),
                      files,
                      pipelines::create)
                  .id());
    }
  }

  @Command(name = "edit", description = "Changes a pipeline's sources or settings.")
  static final class Edit extends Action.OnOne {
    @Option(names = "--name", paramLabel = "NAME", description = "A new name.")
    private @Nullable String name;

    @Parameters(index = "1..*", paramLabel = "FILE", description = SpecOptions.FILES)
    private List<Path> files = new ArrayList<>();

    @Mixin private SpecOptions spec = new SpecOptions();

    Edit(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) throws IOException {
      Pipeline old = pipelines.get(id);
      spec.save(
          context,
          warehouse.catalog(),
          name == null ? old.spec() : old.spec().withName(name),
          files,
          (changed, saving) -> pipelines.edit(id, changed, saving, old.modifiedMillis()));
    }
  }

  @Command(name = "delete", description = "Deletes a pipeline, and drops its datasets.")
  static final class Delete extends Action.OnOne {
    @Option(names = "--keep-datasets", description = "Leaves them as ordinary tables.")
    private boolean keep;

    Delete(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) {
      pipelines.delete(id, !keep);
    }
  }
}
