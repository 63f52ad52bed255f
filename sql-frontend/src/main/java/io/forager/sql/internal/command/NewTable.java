package io.forager.sql.internal.command;

import io.forager.catalog.Constraint;
import io.forager.catalog.Table;
import io.forager.sql.internal.grammar.SqlParser.CreateTableContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Parsing;
import java.util.List;

/** What a CREATE TABLE statement declares, for a caller that makes the table with its rows. */
public record NewTable(Table table, List<Constraint> constraints) {
  public static NewTable of(Compilation compilation, String statement) {
    return new CreateTable(compilation, (CreateTableContext) Parsing.command(statement, 1, 0))
        .declare();
  }
}
