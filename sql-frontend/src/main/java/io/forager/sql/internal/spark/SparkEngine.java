package io.forager.sql.internal.spark;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.sql.internal.bind.ViewDefinition;
import io.forager.sql.internal.command.Answer;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.grammar.SqlParser.CreateTableContext;
import io.forager.sql.internal.grammar.SqlParser.InsertContext;
import io.forager.sql.internal.grammar.SqlParser.SelectContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.session.Variables;
import io.forager.sql.internal.syntax.KeywordLexer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a session's queries and writes on a Spark cluster, which it joins at the first of them. */
public final class SparkEngine implements AutoCloseable {
  private final Catalog catalog;
  private final UnaryOperator<TableName> aliases;
  private final String master;
  private final SparkSettings settings;
  private final Consumer<String> progress;
  private @Nullable DriverProcess process;
  private @Nullable SparkRun last;

  /**
   * Spark acts as the caller of {@code catalog}.
   *
   * @param aliases gives the table that a name stands for
   * @param progress is told in lines for people
   */
  public SparkEngine(
      Catalog catalog,
      UnaryOperator<TableName> aliases,
      String master,
      Map<String, String> settings,
      Consumer<String> progress) {
    this.catalog = catalog;
    this.aliases = aliases;
    this.master = master;
    this.settings = new SparkSettings(Map.copyOf(settings));
    this.progress = progress;
    Path unused = this.settings.submitScript();
  }

  /** Whether a statement reads tables' rows in bulk. All others only concern the metastore. */
  public static boolean takes(CommandContext command) {
    if (command instanceof InsertContext insert) {
      return insert.insertion().stream().allMatch(each -> each.DIRECTORY() == null);
    }
    return command instanceof SelectContext
        || (command instanceof CreateTableContext create && create.query() != null);
  }

  public synchronized Answer run(Compilation compilation, String text) {
    SessionState session = compilation.session();
    if (session.catalog() != catalog || !KeywordLexer.parameterOffsets(text).isEmpty()) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "Spark runs no statement in a transaction, or with parameters");
    }
    if (last != null) {
      last.close();
    }
    boolean joins = process == null || !process.isAlive();
    SparkRun run =
        new SparkRun(
            joins ? launch() : requireNonNull(process),
            compilation.query().context().planning(),
            progress);
    last = run;
    try {
      if (joins) {
        run.join(settings.forSpark());
      }
      List<Field> columns = run.start(statement(session, text));
      if (!columns.isEmpty()) {
        return new Answer(columns, null, run);
      }
    } catch (RuntimeException e) {
      run.close();
      throw e;
    }
    run.close();
    return new Answer(List.of(), null);
  }

  private DriverProcess launch() {
    close();
    progress.accept("Starting Spark on " + master);
    try {
      DriverProcess started = new DriverProcess(catalog, aliases, master, settings);
      process = started;
      try {
        started.driver();
      } catch (RuntimeException e) {
        started.close();
        throw e;
      }
      return started;
    } catch (IOException e) {
      throw new ForagerException(ErrorCode.INVALID_OPERATION, "Cannot start Spark: " + e, e);
    }
  }

  private SparkDriver.Statement statement(SessionState session, String text) {
    Map<String, String> set = new HashMap<>(session.variables().all());
    set.keySet().removeIf(key -> !settings.maySet(key));
    set.put(Variables.ZONE, session.variables().zone().getId());
    List<Table> views = new ArrayList<>();
    addViewsNamedIn(text, new HashMap<>(session.temporaryViews()), views);
    return new SparkDriver.Statement(text, session.database(), set, views);
  }

  private static void addViewsNamedIn(String text, Map<String, Table> unseen, List<Table> views) {
    for (String name : List.copyOf(unseen.keySet())) {
      Pattern word = Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)");
      Table view = word.matcher(text).find() ? unseen.remove(name) : null;
      if (view != null) {
        addViewsNamedIn(ViewDefinition.of(view).text(), unseen, views);
        views.add(view);
      }
    }
  }

  @Override
  public synchronized void close() {
    if (last != null) {
      last.close();
    }
    if (process != null) {
      process.close();
    }
  }
}
