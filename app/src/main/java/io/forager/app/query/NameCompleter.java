package io.forager.app.query;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.ColumnBatch;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, functions, databases, tables, and the columns of the statement's tables. */
record NameCompleter(Session session) implements Completer {
  private static final String NAME = "(?:[\\p{L}\\p{N}_]++|`[^`]*+`)";
  private static final String TABLE_KEYWORD =
      "\\b(?:FROM|JOIN|TABLE|VIEW|INTO|DESC|DESCRIBE|FORMATTED|EXTENDED|PARTITIONS)";

  /** A name where a table may stand, and the word after it, which may be its alias. */
  private static final Pattern TABLE =
      Pattern.compile(
          "(?i)(?:%s\\s|,)\\s*+(%2$s(?:\\.%2$s){0,2}+)(?![.(])(?=(?:\\s++(?:AS\\s++)?(%2$s))?)"
              .formatted(TABLE_KEYWORD, NAME));

  private static final Pattern FIRST_TABLE = Pattern.compile("(?i)" + TABLE_KEYWORD + "\\s");
  private static final Pattern BEFORE_TABLE = Pattern.compile("(?i)" + TABLE_KEYWORD + "\\s+$");
  private static final Pattern BEFORE_DATABASE =
      Pattern.compile("(?i)\\b(?:USE|DATABASE|SCHEMA)\\s+$");

  /** Each one costs a look-up in the metastore. */
  private static final int MOST_TABLES = 20;

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    offer(line, candidates);
  }

  void offer(ParsedLine line, List<Candidate> candidates) {
    String word = line.word().substring(0, line.wordCursor());
    String before = line.line().substring(0, line.cursor() - word.length());
    String qualifier = word.substring(0, word.lastIndexOf('.') + 1);
    String owner = qualifier.replace("`", "").replaceFirst("\\.$", "");
    Set<String> offered = new LinkedHashSet<>();
    if (BEFORE_DATABASE.matcher(before).find()) {
      addNames(offered, qualifier, databases(owner), "");
    } else if (BEFORE_TABLE.matcher(before).find()) {
      addNames(offered, qualifier, tables(owner), "");
      addNames(offered, qualifier, databases(owner), ".");
    } else {
      addNames(offered, qualifier, columns(line.line(), owner), "");
      if (qualifier.isEmpty() && (!word.isEmpty() || offered.isEmpty())) {
        boolean lower = !word.equals(word.toUpperCase(Locale.ROOT));
        SqlText.keywords()
            .forEach(keyword -> offered.add(lower ? keyword.toLowerCase(Locale.ROOT) : keyword));
      }
      if (qualifier.isEmpty() && !word.isEmpty() && !before.isBlank()) {
        session.functionNames().forEach(name -> offered.add(name + "("));
      }
    }
    for (String text : offered) {
      boolean endsWord = !text.endsWith(".") && !text.endsWith("(");
      candidates.add(
          new Candidate(
              text, text.substring(qualifier.length()), null, null, null, null, endsWord));
    }
  }

  private static void addNames(
      Set<String> offered, String qualifier, List<String> names, String suffix) {
    for (String name : names) {
      // A control character in a name would reach the terminal.
      if (name.chars().noneMatch(Character::isISOControl)) {
        offered.add(
            qualifier
                + (name.matches("[\\p{L}_][\\p{L}\\p{N}_]*") ? name : SqlText.quote(name))
                + suffix);
      }
    }
  }

  private List<String> databases(String catalog) {
    String name =
        catalog.isEmpty() ? session.database().catalog() : catalog.toLowerCase(Locale.ROOT);
    return orNone(() -> session.catalog().databaseNames(name));
  }

  private List<String> tables(String database) {
    int dot = database.indexOf('.');
    DatabaseName name =
        new DatabaseName(
            dot < 0 ? session.database().catalog() : database.substring(0, dot),
            database.substring(dot + 1));
    return orNone(() -> database.isEmpty() ? currentTables() : session.catalog().tableNames(name));
  }

  /**
   * The columns of the table that the statement calls {@code owner}, or of all if that is empty.
   */
  private List<String> columns(String statement, String owner) {
    Matcher first = FIRST_TABLE.matcher(statement);
    if (!first.find()) {
      return List.of();
    }
    return TABLE
        .matcher(statement.substring(first.start()))
        .results()
        .filter(
            table ->
                owner.isEmpty()
                    || owner.equalsIgnoreCase(table.group(2))
                    || isCalled(table.group(1), owner))
        .map(table -> table.group(1))
        .distinct()
        .limit(MOST_TABLES)
        .flatMap(
            table ->
                orNone(() -> session.describe(SqlText.of("SELECT * FROM " + table), List.of()))
                    .stream())
        .map(Field::name)
        .toList();
  }

  private static boolean isCalled(String table, String name) {
    return ("." + table.replace("`", ""))
        .toLowerCase(Locale.ROOT)
        .endsWith("." + name.toLowerCase(Locale.ROOT));
  }

  /** With the temporary views. */
  private List<String> currentTables() {
    List<String> names = new ArrayList<>();
    try (Result result = session.execute("SHOW TABLES")) {
      for (ColumnBatch batch : result) {
        for (int row = 0; row < batch.size(); row++) {
          names.add(String.valueOf(batch.column("tableName").getString(row)));
        }
      }
    }
    return names;
  }

  /** A statement that is being typed names things that do not exist. */
  private static <T> List<T> orNone(Supplier<List<T>> lookUp) {
    try {
      return lookUp.get();
    } catch (ForagerException e) {
      return List.of();
    }
  }
}
