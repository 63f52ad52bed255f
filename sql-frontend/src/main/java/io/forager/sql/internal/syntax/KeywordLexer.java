package io.forager.sql.internal.syntax;

import io.forager.catalog.internal.Cancellation;
import io.forager.sql.internal.grammar.SqlLexer;
import io.forager.sql.internal.grammar.SqlParser;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** The grammar's lexer, which also tells keywords from other words. */
public final class KeywordLexer extends SqlLexer {
  private static final Map<String, Integer> KEYWORDS = new HashMap<>();

  static {
    // The parser numbers its own tokens, the keywords, after the lexer's last.
    for (int type = STRAY + 1; type <= SqlParser.VOCABULARY.getMaxTokenType(); type++) {
      KEYWORDS.put(SqlParser.VOCABULARY.getSymbolicName(type), type);
    }
    KEYWORDS.put("TEMP", SqlParser.TEMPORARY);
  }

  /**
   * Only in a dataset's statement is STREAM a keyword: elsewhere {@code stream s} is a table and
   * its alias.
   */
  private boolean inDataset;

  private int previous;

  public KeywordLexer(String text) {
    this(text, CharStream.UNKNOWN_SOURCE_NAME);
  }

  KeywordLexer(String text, String origin) {
    super(CharStreams.fromString(text, origin));
  }

  public static List<String> keywords() {
    return KEYWORDS.keySet().stream().sorted().toList();
  }

  /** Where each {@code ?} marker starts, in order. */
  public static List<Integer> parameterOffsets(String text) {
    if (text.indexOf('?') < 0) {
      return List.of();
    }
    return Stream.generate(new KeywordLexer(text)::nextToken)
        .takeWhile(token -> token.getType() != Token.EOF)
        .filter(token -> token.getType() == PARAMETER)
        .map(Token::getStartIndex)
        .toList();
  }

  static boolean isKeyword(int type) {
    return type > STRAY;
  }

  /** Comments nest, so one that has opened others goes on until they are all closed. */
  @Override
  public void skip() {
    int depth = 0;
    if (_input.LA(_tokenStartCharIndex - _input.index()) == '/') {
      String text = getText();
      for (int at = text.indexOf("/*", 2); at >= 0; at = text.indexOf("/*", at + 2)) {
        depth += at < text.length() - "/*/".length() ? 1 : 0;
      }
    }
    while (depth > 0 && _input.LA(1) != CharStream.EOF) {
      int change = comesNext('/', '*') ? 1 : comesNext('*', '/') ? -1 : 0;
      for (int i = 0; i <= Math.abs(change); i++) {
        getInterpreter().consume(_input);
      }
      depth += change;
    }
    setType(depth == 0 ? SKIP : UNCLOSED);
  }

  private boolean comesNext(char first, char second) {
    return _input.LA(1) == first && _input.LA(2) == second;
  }

  @Override
  public Token emit() {
    Cancellation.check();
    if (getType() == WORD) {
      int type = KEYWORDS.getOrDefault(getText().toUpperCase(Locale.ROOT), WORD);
      inDataset |=
          (previous == SqlParser.STREAMING && type == SqlParser.TABLE)
              || (previous == SqlParser.MATERIALIZED && type == SqlParser.VIEW);
      setType(type == SqlParser.STREAM && !inDataset ? WORD : type);
    }
    previous = getType();
    return super.emit();
  }
}
