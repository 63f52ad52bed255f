package io.forager.app.pipeline;

import io.forager.app.Context;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Gathers the subcommands on pipelines. */
@Command(name = "pipeline", description = "Creates, runs, shows and shares pipelines.")
public final class PipelineCommand {
  private PipelineCommand() {}

  /** The subcommands are left out unless the arguments may name one: they slow every start. */
  public static CommandLine of(Context context, List<String> arguments) {
    CommandLine command = new CommandLine(new PipelineCommand());
    if (!arguments.contains(command.getCommandName()) && !arguments.contains("completion")) {
      return command;
    }
    List.of(
            new Definitions.Create(context),
            new Definitions.Edit(context),
            new Definitions.Delete(context),
            new StartUpdate(context),
            new StopUpdate(context),
            new Reports.ListAll(context),
            new Reports.Show(context),
            new Reports.Updates(context),
            new Reports.Events(context),
            new Reports.Logs(context),
            new Shares.Show(context),
            new Shares.Share(context),
            new Shares.Unshare(context),
            new Shares.SetOwner(context))
        .forEach(command::addSubcommand);
    return command;
  }
}
