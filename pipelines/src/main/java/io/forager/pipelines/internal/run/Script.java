package io.forager.pipelines.internal.run;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.pipelines.internal.flow.Workplace;
import io.forager.sql.SqlText;
import io.forager.sql.internal.grammar.SqlParser.ChangeDatasetContext;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.grammar.SqlParser.CreateDatasetContext;
import io.forager.sql.internal.grammar.SqlParser.CreateViewContext;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.grammar.SqlParser.SetContext;
import io.forager.sql.internal.grammar.SqlParser.SetTimeZoneContext;
import io.forager.sql.internal.session.Inputs;
import io.forager.sql.internal.syntax.KeywordLexer;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.sql.internal.syntax.Syntax;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a pipeline's sources define, by name and in the order written. */
record Script(
    Map<TableName, CreateDatasetContext> datasets, Map<TableName, CreateViewContext> views) {
  private static final int MAX_DEFINITIONS = 1000;

  /** What parts the cells of an exported notebook, which need no semicolons. */
  private static final Pattern CELL_BREAK = Pattern.compile("(?m)^-- COMMAND -{5,}\\h*$");

  /** Reads the sources. Each SET acts at once, on the workplace. */
  static Script parse(List<SourceFiles.File> files, Workplace workplace, boolean standalone) {
    Script script = new Script(new LinkedHashMap<>(), new LinkedHashMap<>());
    for (SourceFiles.File file : files) {
      if (file.path().endsWith(".py")) {
        throw new ForagerException(
            ErrorCode.UNSUPPORTED, file.path() + " is Python; a pipeline's sources are SQL");
      }
      for (SqlText statement : SqlText.split(CELL_BREAK.matcher(file.text()).replaceAll(";"))) {
        String text = workplace.session().variables().substitute(statement.text());
        script.add(
            Parsing.command(text, file.path(), statement.line(), statement.column()),
            workplace,
            standalone);
      }
    }
    if (script.datasets.isEmpty()) {
      throw new ForagerException(
          ErrorCode.INVALID_OBJECT,
          "The pipeline's sources define no materialized view or streaming table");
    }
    return script;
  }

  private void add(CommandContext command, Workplace workplace, boolean standalone) {
    if (!KeywordLexer.parameterOffsets(Syntax.text(command)).isEmpty()) {
      throw Syntax.error(
          command,
          ErrorCode.INVALID_QUERY,
          "A dataset cannot hold a parameter (?); in a pipeline, write :name");
    }
    if (command instanceof ChangeDatasetContext change
        && change.datasetChange() instanceof CreateDatasetContext create) {
      if (!standalone && create.schedule() != null) {
        throw Syntax.error(
            create.schedule(),
            ErrorCode.INVALID_QUERY,
            "A schedule belongs to the pipeline, not to one of its datasets");
      }
      datasets.put(newName(create.qualifiedName(), workplace), create);
    } else if (command instanceof CreateViewContext view && view.TEMPORARY() != null) {
      views.put(newName(view.qualifiedName(), workplace), view);
    } else if (command instanceof SetContext || command instanceof SetTimeZoneContext) {
      workplace.execute(command, Inputs.PLAIN);
    } else {
      throw Syntax.error(
          command,
          ErrorCode.INVALID_QUERY,
          "A pipeline's source holds only CREATE of a MATERIALIZED VIEW, STREAMING TABLE or TEMPORARY VIEW, and SET");
    }
  }

  private TableName newName(QualifiedNameContext written, Workplace workplace) {
    TableName name = workplace.session().tableName(written);
    if (datasets.containsKey(name) || views.containsKey(name)) {
      throw Syntax.error(written, ErrorCode.ALREADY_EXISTS, name + " is defined twice");
    }
    if (datasets.size() + views.size() == MAX_DEFINITIONS) {
      throw Syntax.error(
          written,
          ErrorCode.LIMIT_EXCEEDED,
          "A pipeline has at most " + MAX_DEFINITIONS + " datasets and views");
    }
    return name;
  }
}
