package io.forager.benchmarks;

import io.forager.benchmarks.gateway.GatewayCommand;
import io.forager.benchmarks.metastore.MetastoreCommand;
import io.forager.benchmarks.metastore.MillionPartitionsCommand;
import io.forager.benchmarks.race.FormatsCommand;
import io.forager.benchmarks.race.InterfacesCommand;
import io.forager.benchmarks.race.MasksCommand;
import io.forager.benchmarks.race.ParquetShapesCommand;
import io.forager.benchmarks.race.PipelinesCommand;
import io.forager.benchmarks.race.RaceCommand;
import io.forager.benchmarks.race.SmallHeapCommand;
import io.forager.benchmarks.race.SmallWritesCommand;
import io.forager.benchmarks.race.SparkCommand;
import io.forager.benchmarks.race.WritesCommand;
import io.forager.benchmarks.soak.SoakCommand;
import io.forager.benchmarks.tpch.GenerateCommand;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The benchmarks' command line. */
@Command(
    name = "benchmarks/run",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      GenerateCommand.class,
      RaceCommand.class,
      InterfacesCommand.class,
      FormatsCommand.class,
      ParquetShapesCommand.class,
      SmallHeapCommand.class,
      MasksCommand.class,
      WritesCommand.class,
      SmallWritesCommand.class,
      PipelinesCommand.class,
      SparkCommand.class,
      GatewayCommand.class,
      MetastoreCommand.class,
      MillionPartitionsCommand.class,
      SoakCommand.class
    })
public final class Benchmarks {
  /** They complain of every restart. The field keeps the logger, and so its level, alive. */
  private static final Logger HDFS_SERVERS = Logger.getLogger("org.apache.hadoop");

  private Benchmarks() {}

  public static void main(String[] arguments) {
    Logger.getLogger("").setLevel(Level.WARNING);
    HDFS_SERVERS.setLevel(Level.OFF);
    System.exit(
        new CommandLine(new Benchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }
}
