package io.forager.sql.internal.syntax;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.sql.internal.grammar.SqlLexer;
import io.forager.sql.internal.grammar.SqlParser;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/** Words the parser's failures. */
final class SyntaxErrors {
  private static final int MAX_LISTED = 5;
  private static final int MAX_QUOTED = 40;

  /** How the statements begin that Hive or Spark has and the grammar lacks. */
  private static final Pattern OTHER_STATEMENT =
      Pattern.compile(
          "(UPDATE|DELETE|MERGE|EXECUTE|IMPORT|EXPORT|LOCK|UNLOCK|DECLARE|CALL|DFS|SOURCE|OPTIMIZE"
              + "|VACUUM|RELOAD|COMMENT ON|(ADD|LIST) (JAR|FILE|ARCHIVE)S?"
              + "|EXPLAIN (\\w+ )?(INSERT|CREATE)|EXPLAIN (CODEGEN|AST|CBO|DEPENDENCY|VECTORIZATION)"
              + "|(CREATE|DROP|ALTER) (OR REPLACE )?(TEMPORARY )?"
              + "(FUNCTION \\S+ AS|INDEX|ROLE)"
              + "|SHOW (LOCKS|ROLES|COMPACTIONS|TRANSACTIONS|CONF|CURRENT|INDEXES))\\b");

  /** Parts of Hive's or Spark's queries that the grammar lacks, by the tokens that mark them. */
  private static final Map<String, String> OTHER_SYNTAX =
      Map.of(
          "\\| >", "The pipe operator |>",
          "= >", "A named argument",
          "\\) USING '", "TRANSFORM with a script",
          "COLLATE ", "COLLATE",
          "TIME '", "The type TIME",
          "ASOF JOIN", "ASOF JOIN",
          "WITH ORDINALITY", "WITH ORDINALITY",
          "CREATE (OR REPLACE )?GLOBAL", "A global temporary view",
          "[(,=<>] : \\w", "A named parameter",
          "(VERSION|TIMESTAMP|SYSTEM_TIME|SYSTEM_VERSION) AS OF", "Time travel");

  private SyntaxErrors() {}

  static ForagerException explain(RecognitionException failure, List<Token> tokens) {
    String start = tokens.stream().limit(5).map(Token::getText).collect(joining(" "));
    Matcher other = OTHER_STATEMENT.matcher(start.toUpperCase(Locale.ROOT));
    if (other.lookingAt()) {
      return new PlacedException(
          tokens.get(0), ErrorCode.UNSUPPORTED, other.group() + " is not supported", null);
    }
    Token found = failure.getOffendingToken();
    String near =
        tokens
            .subList(
                Math.max(0, found.getTokenIndex() - 3),
                Math.min(tokens.size(), found.getTokenIndex() + 3))
            .stream()
            .map(token -> token.getType() == SqlLexer.STRING ? "'" : token.getText())
            .collect(joining(" "));
    for (Map.Entry<String, String> syntax : new TreeMap<>(OTHER_SYNTAX).entrySet()) {
      if (Pattern.compile(syntax.getKey(), Pattern.CASE_INSENSITIVE).matcher(near).find()) {
        return new PlacedException(
            found, ErrorCode.UNSUPPORTED, syntax.getValue() + " is not supported", failure);
      }
    }
    String text = found.getText();
    String message =
        found.getType() == Token.EOF
            ? "Syntax error: the statement ends too soon"
            : "Syntax error at '" + text.substring(0, Math.min(text.length(), MAX_QUOTED)) + "'";
    return new PlacedException(
        found, ErrorCode.SYNTAX_ERROR, message + hint(failure, tokens), failure);
  }

  private static String hint(RecognitionException failure, List<Token> tokens) {
    Token found = failure.getOffendingToken();
    // After looking ahead, the parser knows only what it expected where it began to look.
    boolean lookedAhead =
        failure instanceof NoViableAltException choice && choice.getStartToken() != found;
    List<Integer> expected = lookedAhead ? List.of() : failure.getExpectedTokens().toList();
    List<String> spelled =
        expected.stream()
            .filter(type -> type != Token.EOF && type != SqlLexer.SEMICOLON)
            .map(SqlParser.VOCABULARY::getDisplayName)
            .toList();
    if (!spelled.isEmpty() && spelled.size() <= MAX_LISTED) {
      return ": expected " + String.join(" or ", spelled);
    }
    if (expected.contains(SqlLexer.WORD) && KeywordLexer.isKeyword(found.getType())) {
      return ": expected a name or value. A name that is a reserved word needs backquotes";
    }
    // A misspelled keyword passes for an alias, and the parser stops just after it.
    for (int i = found.getTokenIndex(); i >= Math.max(0, found.getTokenIndex() - 1); i--) {
      Token word = tokens.get(i);
      if (word.getType() == SqlLexer.WORD && word.getText().length() > 3) {
        String nearest = Suggestions.nearest(word.getText(), KeywordLexer.keywords());
        if (!nearest.isEmpty()) {
          return nearest;
        }
      }
    }
    return "";
  }
}
