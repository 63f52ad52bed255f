package io.forager.benchmarks.race;

import java.io.IOException;
import java.sql.SQLException;

/** One column of a {@link Race}. */
interface Runner {
  String name();

  Answer answer(Query query) throws SQLException, IOException;
}
