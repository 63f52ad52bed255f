package io.forager.compat.golden;

import io.forager.compat.golden.GoldenFile.Case;
import io.forager.compat.golden.Outcome.Verdict;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs one file's statements. Once a change has gone otherwise than in Spark, what depends on it is
 * unsupported: the statements that name its table, and those that differ under a refused setting.
 */
final class Replay {
  private static final Pattern COMMENTS = Pattern.compile("(?s)\\A(\\s|--[^\n]*|/\\*.*?\\*/)*+");
  private static final Pattern DESCRIPTION = Pattern.compile("(?s)(show|desc|explain).*");
  private static final Pattern SETTING = Pattern.compile("(?s)(re)?set\\s+(time zone|[\\w.]+).*");
  private static final Pattern CHANGE =
      Pattern.compile(
          "(?s)(?:(create|alter|drop|truncate|declare)\\b.*?\\b(?:table|view|function|database|schema|variable)"
              + "(?:\\s+if(?: not)? exists)?|.*?\\binsert\\s+(?:into|overwrite)(?:\\s+table)?)"
              + "\\s+(?:[\\w`]+\\.)*`?(\\w+).*");

  private final String file;
  private final Statement statement;
  private final Set<String> unlikeNames = new HashSet<>();
  private final Set<String> unlikeSettings = new HashSet<>();

  private Replay(String file, Statement statement) {
    this.file = file;
    this.statement = statement;
  }

  /**
   * The outcomes, but for those of statements that only describe, which each engine does its way.
   */
  static List<Outcome> of(GoldenFile file, Statement statement) {
    Replay replay = new Replay(file.name(), statement);
    file.settings().forEach(setting -> replay.run(new Case(setting, "", "")));
    List<Outcome> outcomes = new ArrayList<>();
    for (Case each : file.cases()) {
      if (!DESCRIPTION.matcher(bare(each)).matches()) {
        outcomes.add(replay.run(each));
      }
    }
    return outcomes;
  }

  private Outcome run(Case each) {
    String sql = bare(each);
    Matcher setting = SETTING.matcher(sql);
    if (setting.matches()) {
      Outcome outcome = judge(each, false);
      if (!each.fails()) {
        note(unlikeSettings, setting.group(2), outcome.verdict() != Verdict.RIGHT);
      }
      return outcome;
    }
    boolean depends = Arrays.stream(sql.split("\\W+")).anyMatch(unlikeNames::contains);
    Matcher change = CHANGE.matcher(sql);
    if (!change.matches()) {
      Outcome outcome = depends ? dependent(each) : judge(each, true);
      boolean same = outcome.verdict() == Verdict.RIGHT || outcome.verdict() == Verdict.BOTH_FAIL;
      return same || unlikeSettings.isEmpty() ? outcome : dependent(each);
    }
    String name = change.group(2);
    Outcome outcome = judge(each, false);
    if ("drop".equals(change.group(1)) && !each.fails()) {
      unlikeNames.remove(name);
    } else if (outcome.verdict() != Verdict.BOTH_FAIL
        && (depends || outcome.verdict() != Verdict.RIGHT)) {
      unlikeNames.add(name);
    }
    return depends ? dependent(each) : outcome;
  }

  private Outcome dependent(Case each) {
    return new Outcome(file, each, Verdict.UNSUPPORTED, "It depends on an earlier statement");
  }

  private Outcome judge(Case each, boolean comparesRows) {
    Printed printed;
    try {
      printed =
          statement.execute(each.sql()) && comparesRows
              ? Printed.of(statement.getResultSet())
              : new Printed(List.of(), List.of());
    } catch (SQLException e) {
      Verdict verdict =
          e.getSQLState().startsWith("XX")
              ? Verdict.DIFFERENT
              : each.fails() ? Verdict.BOTH_FAIL : Verdict.UNSUPPORTED;
      return new Outcome(file, each, verdict, String.valueOf(e.getMessage()));
    }
    boolean same =
        printed.types().isEmpty()
            || (printed.hasTypesOf(each.schema()) && printed.hasRowsOf(each.output()));
    Verdict verdict =
        each.isRefused()
            ? Verdict.ACCEPTED
            : same && !each.fails() ? Verdict.RIGHT : Verdict.DIFFERENT;
    return new Outcome(file, each, verdict, printed.types() + " " + printed.rows());
  }

  private static void note(Set<String> unlike, String name, boolean isUnlike) {
    if (isUnlike) {
      unlike.add(name);
    } else {
      unlike.remove(name);
    }
  }

  private static String bare(Case each) {
    return COMMENTS.matcher(each.sql()).replaceFirst("").toLowerCase(Locale.ROOT);
  }
}
