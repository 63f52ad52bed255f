package io.forager.app.secret;

import io.forager.app.Context;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Gathers the subcommands on secrets. */
@Command(
    name = "secret",
    description = "Keeps secrets, says who may use them, and rotates their key.")
public final class SecretCommand {
  private SecretCommand() {}

  /** The subcommands are left out unless the arguments may name one: they slow every start. */
  public static CommandLine of(Context context, List<String> arguments) {
    CommandLine command = new CommandLine(new SecretCommand());
    if (!arguments.contains(command.getCommandName())) {
      return command;
    }
    List.of(
            new Scopes.Create(context),
            new Scopes.Delete(context),
            new Scopes.ListAll(context),
            new SecretValues.Put(context),
            new SecretValues.Get(context),
            new SecretValues.Delete(context),
            new SecretValues.ListKeys(context),
            new Scopes.PutAcl(context),
            new Scopes.DeleteAcl(context),
            new Scopes.ListAcls(context),
            new Keys.Rotate(context),
            new Keys.Backup(context),
            new Keys.Restore(context))
        .forEach(command::addSubcommand);
    return command;
  }
}
