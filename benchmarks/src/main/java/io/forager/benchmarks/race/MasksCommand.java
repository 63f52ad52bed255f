package io.forager.benchmarks.race;

import io.forager.benchmarks.tpch.DataOptions;
import io.forager.benchmarks.tpch.TpchData;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows what the barrier around a row filter and a mask costs. */
@Command(
    name = "masks",
    description = {
      "Times queries on a lineitem that has a row filter and a mask, and with both written out.",
      "A ratio of 0.91 means that the policies cost 10%%."
    })
public final class MasksCommand implements Callable<Integer> {
  private static final String FILTER = "is_account_group_member('buyers') OR l_shipmode <> 'AIR'";
  private static final String MASK =
      "if(is_account_group_member('buyers'), l_comment, substring(l_comment, 1, 12))";

  @Mixin private DataOptions options = new DataOptions();

  @Option(names = "--suite", description = "SCAN, SHAPES, FUNCTIONS or TPCH.")
  private Suite suite = Suite.SCAN;

  @Option(names = "--warm-ups", description = "Untimed rounds.")
  private int warmUps = 6;

  @Option(names = "--runs", description = "Timed rounds.")
  private int runs = 7;

  @Override
  public Integer call() throws IOException, SQLException {
    TpchData data = options.data();
    try (Field field = new Field(data, Runtime.getRuntime().availableProcessors())) {
      Contestant written = field.addForager("written_out");
      written.execute("ALTER TABLE lineitem RENAME TO stored");
      written.execute(
          "CREATE TEMPORARY VIEW lineitem AS SELECT * EXCEPT (l_comment), %s AS l_comment FROM stored WHERE %s"
              .formatted(MASK, FILTER));

      Contestant guarded = field.addForager("policies");
      guarded.execute("CREATE FUNCTION shown(l_shipmode STRING) RETURN " + FILTER);
      guarded.execute("CREATE FUNCTION masked(l_comment STRING) RETURN " + MASK);
      guarded.execute("ALTER TABLE lineitem SET ROW FILTER shown ON (l_shipmode)");
      guarded.execute("ALTER TABLE lineitem ALTER COLUMN l_comment SET MASK masked");

      Race race = new Race(field.contestants(), suite.queries(), runs);
      boolean agreed = race.run(warmUps);
      race.report(System.out);
      System.out.println(agreed ? "All answers agree." : "Some queries FAILED; see above.");
      return agreed ? 0 : 1;
    }
  }
}
