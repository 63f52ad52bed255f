package io.forager.app.pipeline;

import static io.forager.app.output.Shown.text;

import io.forager.app.Context;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands on who may use a pipeline. */
final class Shares {
  private Shares() {}

  @Command(name = "permissions", description = "Shows who may use a pipeline.")
  static final class Show extends Action.OnOne {
    Show(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) throws IOException {
      print(
          pipelines.permissions(id),
          List.of(
              text("principal", each -> each.principal().name()),
              text("kind", each -> each.principal().kind().words()),
              text("level", PipelineGrant::level)));
    }
  }

  @Command(name = "share", description = "Gives a principal a level on a pipeline.")
  static final class Share extends Action.OnOne {
    @Parameters(index = "1", paramLabel = "PRINCIPAL")
    private String principal = "";

    @Parameters(
        index = "2",
        paramLabel = "LEVEL",
        description = "One of: ${COMPLETION-CANDIDATES}.")
    private PipelineGrant.Level level = PipelineGrant.Level.CAN_VIEW;

    Share(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) {
      pipelines.share(id, Map.of(principal, level), false);
    }
  }

  @Command(name = "unshare", description = "Takes away a principal's level on a pipeline.")
  static final class Unshare extends Action.OnOne {
    @Parameters(index = "1", paramLabel = "PRINCIPAL")
    private String principal = "";

    Unshare(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) {
      pipelines.unshare(id, principal);
    }
  }

  @Command(
      name = "set-owner",
      description = "Gives a pipeline another owner. It takes both admin roles.")
  static final class SetOwner extends Action.OnOne {
    @Parameters(index = "1", paramLabel = "PRINCIPAL")
    private String principal = "";

    @Option(
        names = "--force",
        paramLabel = "REASON",
        description = "The operator's last resort, on the server's home. The reason is audited.")
    private @Nullable String reason;

    SetOwner(Context context) {
      super(context);
    }

    @Override
    void run(Warehouse warehouse, Pipelines pipelines, String id) {
      if (reason == null) {
        pipelines.share(id, Map.of(principal, PipelineGrant.Level.IS_OWNER), false);
      } else {
        pipelines.forceOwner(id, principal, reason);
      }
    }
  }
}
