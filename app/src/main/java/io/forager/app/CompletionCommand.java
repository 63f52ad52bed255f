package io.forager.app;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Prints a script that completes the subcommands and their options. */
@Command(
    name = "completion",
    description = "Prints completion for bash and zsh. Use it with: source <(forager completion)")
record CompletionCommand(Context context, CommandLine root) implements Runnable {
  @Override
  public void run() {
    context.text().print(AutoComplete.bash(root.getCommandName(), root));
    context.text().flush();
  }
}
