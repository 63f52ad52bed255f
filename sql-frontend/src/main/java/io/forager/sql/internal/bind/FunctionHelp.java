package io.forager.sql.internal.bind;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.aggregate.Aggregates;
import io.forager.scan.internal.function.Functions;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.syntax.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The names and descriptions of all functions: the engine's, the binder's and the session's. */
public final class FunctionHelp {
  /** The functions that the binder itself carries out. */
  private static final List<String> OWN =
      """
      row_number() - The row's position in its window, from 1.
      rank() - One more than the number of rows that come before the row's peers.
      dense_rank() - The position of the row's peers among all groups of peers.
      percent_rank() - The rank, scaled to run from 0 to 1.
      cume_dist() - The share of the partition's rows up to the row's last peer.
      ntile(n) - Which of n nearly equal runs of rows the row is in.
      lag(x[, rows[, default]]) - The value so many rows before.
      lead(x[, rows[, default]]) - The value so many rows after.
      nth_value(x, n) - The value in the frame's nth row.
      grouping(key, ...) - 1 if the row's grouping set leaves the key out, else 0. Of several keys, as grouping_id.
      grouping_id([key, ...]) - A bit for each key that the row's grouping set leaves out.
      explode(collection) - A row for each element of an array or entry of a map.
      unnest(collection) - As explode.
      explode_outer(collection) - As explode, with a row of NULLs if there is none.
      posexplode(collection) - As explode, with each position from 0.
      posexplode_outer(collection) - As posexplode, with a row of NULLs if there is none.
      inline(array) - A row for each struct of an array.
      inline_outer(array) - As inline, with a row of NULLs if there is none.
      stack(n, x, ...) - The values, dealt into n rows.
      json_tuple(json, key, ...) - A column for each key of a JSON object.
      parse_url_tuple(url, part, ...) - A column for each part of a URL.
      range([start,] end[, step]) - In FROM, the whole numbers from start up to before end.
      window(time, length[, slide[, offset]]) - In SELECT or GROUP BY, each of time_windows in a row of its own.
      input_file_name() - The path of the row's file, as Hive's column INPUT__FILE__NAME.
      struct(x, ...) - A struct whose fields are named after the arguments.
      current_date() - The date when the statement began.
      current_timestamp() - The time when the statement began.
      now() - The time when the statement began.
      version() - Forager's version.
      current_timezone() - The session's time zone.
      session_user() - The name of who runs the statement, also within a view or function.
      current_user() - The same as session_user.
      is_account_group_member(group) - Whether session_user is in a group, directly or not.
      secret(scope, key) - A secret's value, which results, plans and errors show as [REDACTED].
      try_secret(scope, key) - As secret, but NULL if it is missing or may not be read.
      remote_query(connection, name => value, ...) - In FROM, a table or query of another database.
      current_database() - The session's database.
      current_catalog() - The session's catalog."""
          .lines()
          .toList();

  private FunctionHelp() {}

  public static Set<String> names(SessionState session) {
    Set<String> names = new TreeSet<>(Functions.names());
    names.addAll(Aggregates.names());
    names.addAll(session.functions().keySet());
    names.addAll(session.javaFunctions().keySet());
    OWN.forEach(line -> names.add(line.substring(0, line.indexOf('('))));
    return names;
  }

  /** How a built-in function is called and what it gives. */
  public static Optional<String> ofBuiltIn(String name) {
    if (Aggregates.isAggregate(name)) {
      return Optional.of(Aggregates.get(name).usage() + " - " + Aggregates.get(name).description());
    }
    return Functions.find(name)
        .map(function -> function.usage() + " - " + function.description())
        .or(() -> OWN.stream().filter(line -> line.startsWith(name + "(")).findFirst());
  }

  public static ForagerException notFound(
      SessionState session, String name, DatabaseName database) {
    String qualifier = name.substring(0, name.lastIndexOf('.') + 1);
    Set<String> known = qualifier.isEmpty() ? names(session) : new TreeSet<>();
    session.catalog().functionNames(database).forEach(stored -> known.add(qualifier + stored));
    return new ForagerException(
        ErrorCode.FUNCTION_NOT_FOUND,
        "Function " + name + " does not exist" + Suggestions.nearest(name, known));
  }
}
