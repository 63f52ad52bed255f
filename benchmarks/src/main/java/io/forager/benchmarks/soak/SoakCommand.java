package io.forager.benchmarks.soak;

import io.forager.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Leads a soak: starts the servers and the client, restarts servers, and watches for growth. */
@Command(
    name = "soak",
    description =
        "Runs a mixed load with restarts of the server, PostgreSQL and a DataNode, and fails if"
            + " anything is lost, repeated or leaked. Needs Linux.")
public final class SoakCommand implements Callable<Integer> {
  /** The run is cut into ticks, and each ends with a measurement. */
  private static final int TICKS = 60;

  /** From this tick on the server stays up, so that a leak has time to show. */
  private static final int LAST_SERVER_RESTART = 15;

  /** Caches and pools fill until this tick. */
  private static final int WARM = 25;

  private static final int LAST_RESTART = 50;
  private static final Duration SHORTEST_TICK = Duration.ofSeconds(2);
  private static final Duration SHORTEST_CALM = Duration.ofSeconds(12);

  @Option(names = "--minutes", description = "How long the load runs.")
  private int minutes = 30;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Duration tick = Duration.ofMinutes(minutes).dividedBy(TICKS);
    if (tick.compareTo(SHORTEST_TICK) < 0) {
      System.err.println("A soak takes at least 2 minutes.");
      return 2;
    }
    Path folder = Files.createTempDirectory("forager-soak");
    System.out.println("Logs are in " + folder);
    List<String> faults = new ArrayList<>();
    try (Cluster cluster = new Cluster(folder);
        ClientProcess client = new ClientProcess(folder, cluster.addresses())) {
      Growth ofServer = new Growth("server");
      Growth ofClient = new Growth("client");
      Instant start = Instant.now();
      Instant restarted = start;
      int restarts = 0;
      for (int number = 1; number <= TICKS && client.isAlive(); number++) {
        Instant due = start.plus(tick.multipliedBy(number));
        if (number > WARM && Instant.now().isAfter(due)) {
          continue;
        }
        Thread.sleep(Math.max(0, Duration.between(Instant.now(), due).toMillis()));
        if (number > WARM) {
          ofServer.add(Usage.of(cluster.serverPid(), cluster.serverScratch()));
          ofClient.add(Usage.of(client.pid(), client.scratch()));
          say(start, "server " + ofServer.last() + "; client " + ofClient.last());
        }
        boolean early = number <= LAST_SERVER_RESTART;
        if ((early || (number % 5 == 0 && number <= LAST_RESTART))
            && Instant.now().isAfter(restarted.plus(SHORTEST_CALM))) {
          List<Restart> choices = early ? List.of(Restart.values()) : Restart.BESIDE_SERVER;
          Restart restart = choices.get(restarts++ % choices.size());
          say(start, "restart: " + restart);
          client.tell(Outages.BEGIN);
          cluster.restart(restart);
          client.tell(Outages.END);
          restarted = Instant.now();
        }
      }
      Duration busy = cluster.cpu().plus(client.cpu());
      System.out.printf(
          "%d restarts. The JVMs used %.2f of a core.%n",
          restarts, (double) busy.toMillis() / Duration.between(start, Instant.now()).toMillis());
      if (!client.finish()) {
        faults.add("The client's checks failed");
      }
      faults.addAll(ofServer.report());
      faults.addAll(ofClient.report());
      cluster.leftovers().forEach(path -> faults.add("Left in the warehouse: " + path));
    }
    if (!faults.isEmpty()) {
      faults.forEach(System.out::println);
      return 1;
    }
    Programs.deleteTree(folder);
    System.out.println("Nothing was lost, repeated or leaked.");
    return 0;
  }

  private static void say(Instant start, String text) {
    Duration since = Duration.between(start, Instant.now());
    System.out.printf("%3d:%02d  %s%n", since.toMinutes(), since.toSecondsPart(), text);
  }
}
