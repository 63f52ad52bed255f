package io.forager.compat.functions;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Draws calls from a file of templates, whose first lines explain its form. */
final class Calls {
  private static final int ROWS = 20;
  private static final int ONE_NULL_IN = 12;
  private static final Pattern SLOT = Pattern.compile("@([a-z_]+)");
  private static final Pattern TEMPLATE = Pattern.compile("(?:(\\d+)x )?(aggregate )?(.*)");
  private static final Pattern DEFINITION =
      Pattern.compile("(values|choice) (\\w+) ?([^:]*): (.*)");

  /** An expression of columns c0, c1 and so on, and rows of values for them. */
  record Call(String expression, boolean aggregates, List<List<String>> rows) {
    /** The query for the result's type and text, in each row or over all. */
    String sql() {
      return "SELECT typeof(x), CAST(x AS STRING) FROM (SELECT %s AS x FROM VALUES %s AS t(%s))"
          .formatted(
              expression,
              rows.stream().map(row -> "(" + String.join(", ", row) + ")").collect(joining(", ")),
              IntStream.range(0, rows.get(0).size()).mapToObj(i -> "c" + i).collect(joining(", ")));
    }

    /** A call for each result. */
    List<Call> parts() {
      return aggregates
          ? List.of(this)
          : rows.stream().map(row -> new Call(expression, false, List.of(row))).toList();
    }

    /** The expression with the values of the first row. */
    @Override
    public String toString() {
      return aggregates
          ? expression
          : Pattern.compile("\\bc(\\d+)\\b")
              .matcher(expression)
              .replaceAll(
                  column ->
                      Matcher.quoteReplacement(rows.get(0).get(Integer.parseInt(column.group(1)))));
    }
  }

  private final Map<String, List<String>> choices = new HashMap<>();
  private final Map<String, List<String>> values = new HashMap<>();
  private final List<Call> calls = new ArrayList<>();

  private Calls() {}

  static List<Call> draw(List<String> lines, long seed) {
    Calls drawn = new Calls();
    for (String line : lines) {
      Matcher definition = DEFINITION.matcher(line);
      if (definition.matches()) {
        drawn.define(definition);
      } else {
        // A generator for each line, so that a new template changes no other's calls.
        drawn.add(line, new Random(seed + line.hashCode()));
      }
    }
    return drawn.calls;
  }

  private void define(Matcher definition) {
    List<String> items = List.of(definition.group(4).split(" ; ", -1));
    if (definition.group(1).equals("choice")) {
      choices.put(definition.group(2), items);
      return;
    }
    List<String> typed = new ArrayList<>(List.of("NULL"));
    typed.addAll(items);
    typed.replaceAll(item -> "CAST(" + item + " AS " + definition.group(3) + ")");
    values.put(definition.group(2), typed);
  }

  private void add(String line, Random random) {
    MatchResult template = TEMPLATE.matcher(line).results().findFirst().orElseThrow();
    int count = template.group(1) == null ? 1 : Integer.parseInt(template.group(1));
    for (int i = 0; i < count; i++) {
      List<List<String>> columns = new ArrayList<>();
      String expression = expand(template.group(3), columns, random);
      List<List<String>> rows =
          IntStream.range(0, ROWS)
              .mapToObj(
                  row ->
                      columns.isEmpty()
                          ? List.of("0")
                          : columns.stream().map(column -> pick(column, random)).toList())
              .distinct()
              .toList();
      calls.add(new Call(expression, template.group(2) != null, rows));
    }
  }

  private String expand(String text, List<List<String>> columns, Random random) {
    return SLOT.matcher(text)
        .replaceAll(
            slot -> {
              List<String> options = choices.get(slot.group(1));
              if (options != null) {
                return Matcher.quoteReplacement(
                    expand(options.get(random.nextInt(options.size())), columns, random));
              }
              columns.add(List.copyOf(values.get(slot.group(1))));
              return "c" + (columns.size() - 1);
            });
  }

  private static String pick(List<String> column, Random random) {
    return column.get(random.nextInt(ONE_NULL_IN) == 0 ? 0 : 1 + random.nextInt(column.size() - 1));
  }
}
