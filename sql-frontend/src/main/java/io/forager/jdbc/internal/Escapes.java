package io.forager.jdbc.internal;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.sql.internal.grammar.SqlLexer;
import io.forager.sql.internal.syntax.KeywordLexer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/**
 * Rewrites JDBC's escapes in braces as plain SQL. Strings, comments and variables stay as they are.
 */
final class Escapes {
  static final String NUMERIC_FUNCTIONS =
      "ABS,ACOS,ASIN,ATAN,ATAN2,CEILING,COS,COT,DEGREES,EXP,FLOOR,LOG,LOG10,MOD,PI,POWER,RADIANS,RAND,ROUND,SIGN,SIN,SQRT,TAN";
  static final String STRING_FUNCTIONS =
      "ASCII,CHAR,CHAR_LENGTH,CHARACTER_LENGTH,CONCAT,LCASE,LEFT,LENGTH,LOCATE,LTRIM,OCTET_LENGTH,POSITION,REPEAT,REPLACE,RIGHT,RTRIM,SOUNDEX,SPACE,SUBSTRING,UCASE";
  static final String SYSTEM_FUNCTIONS = "DATABASE,IFNULL";
  static final String TIME_FUNCTIONS =
      "CURRENT_DATE,CURRENT_TIMESTAMP,CURDATE,DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,EXTRACT,HOUR,MINUTE,MONTH,NOW,QUARTER,SECOND,TIMESTAMPADD,TIMESTAMPDIFF,WEEK,YEAR";

  private static final Map<String, String> OPENINGS =
      Map.of(
          "d", "DATE", "ts", "TIMESTAMP", "fn", "", "oj", "", "escape", "ESCAPE", "limit", "LIMIT");
  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "convert",
          "CAST",
          "database",
          "current_database",
          "user",
          "current_user",
          "week",
          "weekofyear");
  private static final Map<String, String> TYPES =
      Map.of(
          "bit",
          "BOOLEAN",
          "integer",
          "INT",
          "real",
          "FLOAT",
          "float",
          "DOUBLE",
          "char",
          "STRING",
          "longvarchar",
          "STRING",
          "varbinary",
          "BINARY",
          "longvarbinary",
          "BINARY",
          "decimal",
          "DECIMAL(38,18)",
          "numeric",
          "DECIMAL(38,18)");
  private static final String UNIT = "sql_tsi_";
  private static final String TYPE = "sql_";

  /** JDBC has no backslash escapes, and this is how tools name their usual escape character. */
  private static final String BACKSLASH = "'\\'}";

  private final KeywordLexer lexer;
  private final CharStream source;
  private final StringBuilder plain = new StringBuilder();
  private int copied;

  /** The keyword of each open brace; empty if it is no escape. */
  private final Deque<String> open = new ArrayDeque<>();

  private Escapes(String sql) {
    lexer = new KeywordLexer(sql);
    source = lexer.getInputStream();
  }

  static String translate(String sql) {
    return sql.indexOf('{') < 0 ? sql : new Escapes(sql).rewrite();
  }

  private String rewrite() {
    List<Token> recent = new ArrayList<>();
    int conversions = 0;
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      String word = token.getText().toLowerCase(Locale.ROOT);
      String before = text(recent, 1);
      if (word.equals("}") && !open.isEmpty()) {
        if (!open.pop().isEmpty()) {
          replace(token, token, " ");
        }
      } else if (before.equals("{")) {
        begin(recent.get(recent.size() - 1), token, text(recent, 2).equals("$") ? "" : word);
      } else if (before.equals("fn")
          && text(recent, 2).equals("{")
          && FUNCTIONS.containsKey(word)) {
        replace(token, token, FUNCTIONS.get(word));
        conversions += word.equals("convert") ? 1 : 0;
      } else if ("fn".equals(open.peek()) && word.startsWith(UNIT)) {
        replace(token, token, word.substring(UNIT.length()));
      } else if (conversions > 0 && before.equals(",") && word.startsWith(TYPE)) {
        String type = word.substring(TYPE.length());
        replace(recent.get(recent.size() - 1), token, " AS " + TYPES.getOrDefault(type, type));
        conversions--;
      }
      recent.add(token);
    }
    return plain.append(source.getText(Interval.of(copied, source.size() - 1))).toString();
  }

  private void begin(Token brace, Token keyword, String word) {
    if (word.equals("t") || word.equals("call") || keyword.getType() == SqlLexer.PARAMETER) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          (word.equals("t") ? "A time of day" : "A stored procedure") + " is not supported");
    }
    String opening = OPENINGS.get(word);
    open.push(opening == null ? "" : word);
    if (opening != null) {
      replace(brace, keyword, " " + opening);
    }
    String rest = source.getText(Interval.of(source.index(), source.index() + BACKSLASH.length()));
    if (word.equals("escape") && rest.stripLeading().startsWith(BACKSLASH)) {
      plain.append(" '\\\\'");
      copied += rest.indexOf('}');
      source.seek(copied);
    }
  }

  private void replace(Token first, Token last, String text) {
    plain.append(source.getText(Interval.of(copied, first.getStartIndex() - 1))).append(text);
    copied = last.getStopIndex() + 1;
  }

  private static String text(List<Token> tokens, int back) {
    return tokens.size() < back
        ? ""
        : tokens.get(tokens.size() - back).getText().toLowerCase(Locale.ROOT);
  }
}
