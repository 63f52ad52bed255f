package io.forager.sql.internal.syntax;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.sql.internal.grammar.SqlLexer;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.grammar.SqlParser.SchemaTextContext;
import io.forager.sql.internal.grammar.SqlParser.SelectContext;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses statements: first with ANTLR's quick SLL prediction, and in full only if that fails. */
public final class Parsing {
  /** A token takes up to a kilobyte of the heap while its statement is planned. */
  public static final int MAX_TOKENS =
      (int) Math.min(4_000_000, Runtime.getRuntime().maxMemory() >> 10);

  private static final int MAX_LENGTH = 16 << 20;
  private static final int MAX_NESTING = 200;

  private Parsing() {}

  /** Parses a statement that starts at {@code line} and {@code column} of its script. */
  public static CommandContext command(String text, int line, int column) {
    return command(text, CharStream.UNKNOWN_SOURCE_NAME, line, column);
  }

  /** The same where errors are to name the script, its {@code origin}. */
  public static CommandContext command(String text, String origin, int line, int column) {
    checkLength(text);
    KeywordLexer lexer = new KeywordLexer(text, origin);
    lexer.setLine(line);
    lexer.setCharPositionInLine(column - 1);
    return parse(lexer, SqlParser::statement).command();
  }

  /** Parses a stored query. Errors name its {@code origin}. */
  public static QueryContext query(String text, String origin) {
    CommandContext command = stored(text, origin);
    if (command instanceof SelectContext select) {
      return select.query();
    }
    throw Syntax.error(command, ErrorCode.INVALID_OBJECT, "Expected a query");
  }

  /** Parses a stored statement. Errors name its {@code origin}. */
  public static CommandContext stored(String text, String origin) {
    checkLength(text);
    return parse(new KeywordLexer(text, origin), SqlParser::statement).command();
  }

  /** Parses a stored expression. Errors name its {@code origin}. */
  public static ExpressionContext expression(String text, String origin) {
    checkLength(text);
    return parse(new KeywordLexer(text, origin), SqlParser::expressionText).expression();
  }

  /** Parses a type, or the fields of a struct. */
  public static DataType schema(String text) {
    SchemaTextContext schema = parse(new KeywordLexer(text, "the schema"), SqlParser::schemaText);
    return schema.type() != null ? Types.of(schema.type()) : Types.struct(schema.structField());
  }

  private static <T> T parse(KeywordLexer lexer, Function<SqlParser, T> rule) {
    CommonTokenStream tokens =
        new CommonTokenStream(lexer) {
          @Override
          public void consume() {
            Cancellation.check();
            super.consume();
          }

          @Override
          protected int fetch(int count) {
            int fetched = super.fetch(count);
            if (size() > MAX_TOKENS) {
              throw new ForagerException(
                  ErrorCode.LIMIT_EXCEEDED,
                  "With this Java heap, a statement holds at most "
                      + MAX_TOKENS
                      + " words and symbols");
            }
            return fetched;
          }
        };
    tokens.fill();
    checkTokens(tokens.getTokens());
    SqlParser parser = new SqlParser(tokens);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException quickAttempt) {
      parser.reset();
      parser.getInterpreter().setPredictionMode(PredictionMode.LL);
      try {
        return rule.apply(parser);
      } catch (ParseCancellationException e) {
        throw SyntaxErrors.explain(
            (RecognitionException) requireNonNull(e.getCause()), tokens.getTokens());
      }
    }
  }

  public static void checkLength(CharSequence text) {
    if (text.length() > MAX_LENGTH) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED, "A statement holds at most " + MAX_LENGTH + " characters");
    }
  }

  private static void checkTokens(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      switch (token.getType()) {
        case SqlLexer.OPEN -> depth++;
        case SqlLexer.CLOSE -> depth--;
        case SqlLexer.UNCLOSED -> {
          String what = token.getText().startsWith("/") ? "comment" : "quote";
          throw new PlacedException(
              token, ErrorCode.SYNTAX_ERROR, "Syntax error: this " + what + " is not closed", null);
        }
        default -> {}
      }
      if (depth > MAX_NESTING) {
        throw new PlacedException(
            token,
            ErrorCode.LIMIT_EXCEEDED,
            "Parentheses nest at most " + MAX_NESTING + " levels deep",
            null);
      }
    }
  }
}
