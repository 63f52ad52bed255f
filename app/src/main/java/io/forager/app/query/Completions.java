package io.forager.app.query;

import io.forager.sql.Session;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.Candidate;

/**
 * The shell's completion, for an editor.
 *
 * @param start of the dotted name before the cursor, which an offer replaces
 */
public record Completions(int start, List<String> offers) {
  private static final int MOST_OFFERS = 100;

  public static Completions at(Session session, String script, int cursor) {
    // A semicolon within quotes ends the statement early, which only costs some offers.
    int from = script.lastIndexOf(';', cursor - 1) + 1;
    int to = script.indexOf(';', cursor);
    TypedLine line =
        TypedLine.of(script.substring(from, to < 0 ? script.length() : to), cursor - from);
    List<Candidate> candidates = new ArrayList<>();
    new NameCompleter(session).offer(line, candidates);
    return new Completions(
        cursor - line.word().length(),
        candidates.stream()
            .map(Candidate::value)
            .filter(offer -> offer.regionMatches(true, 0, line.word(), 0, line.word().length()))
            .limit(MOST_OFFERS)
            .toList());
  }
}
