package io.forager.app.query;

import java.util.List;
import org.jline.reader.CompletingParsedLine;

/** An entry of the shell, of which only the dotted name at the cursor matters to completion. */
record TypedLine(String line, int cursor, String word) implements CompletingParsedLine {
  static TypedLine of(String line, int cursor) {
    int start = cursor;
    while (start > 0 && isInName(line.charAt(start - 1))) {
      start--;
    }
    return new TypedLine(line, cursor, line.substring(start, cursor));
  }

  private static boolean isInName(char character) {
    return Character.isLetterOrDigit(character) || "_.`".indexOf(character) >= 0;
  }

  @Override
  public int wordCursor() {
    return word.length();
  }

  @Override
  public int wordIndex() {
    return 0;
  }

  @Override
  public List<String> words() {
    return List.of(word);
  }

  @Override
  public CharSequence escape(CharSequence candidate, boolean complete) {
    return candidate;
  }

  @Override
  public int rawWordCursor() {
    return word.length();
  }

  @Override
  public int rawWordLength() {
    return word.length();
  }
}
