package io.forager.app;

import io.forager.app.admin.BackupCommand;
import io.forager.app.admin.CopyCommand;
import io.forager.app.admin.RestoreCommand;
import io.forager.app.admin.SchemaCommand;
import io.forager.app.admin.TokenCommand;
import io.forager.app.demo.DemoCommand;
import io.forager.app.pipeline.PipelineCommand;
import io.forager.app.query.ScanCommand;
import io.forager.app.query.SqlCommand;
import io.forager.app.secret.SecretCommand;
import io.forager.app.server.ServeCommand;
import io.forager.app.server.StartCommand;
import io.forager.app.server.StatusCommand;
import io.forager.app.server.StopCommand;
import io.forager.sql.internal.Version;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one subcommand. It exits with 0 on success, 1 on failure and 2 on wrong usage. */
@Command(
    name = "forager",
    description = "A Hive metastore, and SQL that reads Hive tables straight from their files.",
    footer = "%nNew here? Try: forager demo",
    mixinStandardHelpOptions = true,
    sortOptions = false,
    usageHelpWidth = 100,
    scope = ScopeType.INHERIT)
public final class Main {
  @Mixin private final Context context;

  private Main(Context context) {
    this.context = context;
  }

  public static void main(String[] arguments) {
    Logs.install();
    System.exit(
        run(
            new Context(System.in, new FileOutputStream(FileDescriptor.out), System.err),
            arguments));
  }

  /** Returns the exit status. */
  static int run(Context context, String... arguments) {
    Main main = new Main(context);
    CommandLine commandLine = new CommandLine(main);
    commandLine.getCommandSpec().version("Forager " + Version.TEXT);
    List.of(
            new DemoCommand(context),
            new SqlCommand(context),
            new ScanCommand(context),
            PipelineCommand.of(context, List.of(arguments)),
            SecretCommand.of(context, List.of(arguments)),
            new ServeCommand(context),
            new StartCommand(context),
            new StopCommand(context),
            new StatusCommand(context),
            new CopyCommand.Import(context),
            new CopyCommand.Export(context),
            new TokenCommand(context),
            new BackupCommand(context),
            new RestoreCommand(context),
            new SchemaCommand(context),
            new ClasspathCommand(context),
            new CompletionCommand(context, commandLine),
            new HelpCommand())
        .forEach(commandLine::addSubcommand);
    try {
      return commandLine
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setOut(context.text())
          .setErr(context.errors())
          .setParameterExceptionHandler((wrongUsage, unused) -> explain(wrongUsage))
          .setExecutionStrategy(main::execute)
          .setExecutionExceptionHandler((failure, command, parsed) -> context.report(failure))
          .execute(arguments);
    } catch (VirtualMachineError e) {
      return context.report(e);
    }
  }

  private int execute(ParseResult parsed) {
    Logs.setVerbose(context.verbose());
    return new RunLast().execute(parsed);
  }

  private static int explain(ParameterException wrongUsage) {
    CommandLine command = wrongUsage.getCommandLine();
    PrintWriter errors = command.getErr();
    errors.println(
        "Error: " + String.valueOf(wrongUsage.getMessage()).replaceFirst("^Error: ", ""));
    if (command.getParent() == null && !(wrongUsage instanceof UnmatchedArgumentException)) {
      command.usage(errors);
    } else {

      UnmatchedArgumentException.printSuggestions(wrongUsage, errors);
      errors.printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
    }
    return ExitCode.USAGE;
  }
}
