package io.forager.scan.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.text.Bytes;
import io.forager.scan.internal.format.text.FieldSplitter;
import io.forager.scan.internal.format.text.Framing;
import io.forager.scan.internal.format.text.RecordReader;
import io.forager.scan.internal.format.text.SavedText;
import io.forager.scan.internal.format.text.TextProperties;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How a saved CSV file is laid out, judged by its first records.
 *
 * @param skippedRecords the titles and the header
 * @param names empty if the file has no header
 */
record CsvLayout(CsvDialect dialect, int skippedRecords, int width, List<String> names) {
  static final int MAX_COLUMNS = 20_000;

  /** Where two fit equally well the first wins, since values hold commas most often. */
  private static final String SEPARATORS = "\t;|,";

  private static final byte[] MARKDOWN_FENCE = "```".getBytes(UTF_8);
  private static final int SAMPLE_RECORDS = 200;

  /** The first records of a file as one separator splits them. */
  private record Reading(CsvDialect dialect, List<List<String>> rows) {
    /** The commonest number of fields. */
    int width() {
      return rows.stream()
          .collect(Collectors.groupingBy(List::size, Collectors.counting()))
          .entrySet()
          .stream()
          .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
          .map(Map.Entry::getKey)
          .orElse(0);
    }

    /** The share of records that agree on their width; less if they are not split at all. */
    double fit() {
      int width = width();
      long agreeing = rows.stream().filter(row -> row.size() == width).count();
      return width > 1 ? (double) agreeing / rows.size() : 0;
    }
  }

  /** The options {@code sep} and {@code header}, where given, leave less to judge. */
  static CsvLayout sniff(SavedText text, TextProperties options) throws IOException {
    String separator = options.find("sep", "delimiter");
    Reading reading =
        separator == null
            ? bestReading(text)
            : read(text, (char) CsvDialect.ascii("sep", separator.replace("\\t", "\t")));
    CsvLayout judged = of(reading);
    if (options.find("header") == null || reading.rows.isEmpty()) {
      return judged;
    }
    List<String> names =
        options.flag("header", true)
            ? reading.rows.get(0).stream().map(String::strip).toList()
            : List.of();
    return new CsvLayout(
        reading.dialect, names.isEmpty() ? 0 : 1, Math.max(judged.width, names.size()), names);
  }

  private static Reading bestReading(SavedText text) throws IOException {
    Reading best = read(text, ',');
    for (char separator : SEPARATORS.replace(",", "").toCharArray()) {
      try {
        Reading reading = read(text, separator);
        boolean beatsComma = best.dialect.separator()[0] == ',' && reading.fit() == best.fit();
        if (reading.fit() > best.fit() || (beatsComma && reading.fit() > 0)) {
          best = reading;
        }
      } catch (ForagerException e) {
        // Under the wrong separator a quote may never close; the right one still reports it.
      }
    }
    return best;
  }

  Framing framing() {
    return framing(dialect);
  }

  String name(int column) {
    return column < names.size() ? names.get(column) : "";
  }

  /** A spreadsheet saves an empty row as bare separators, and pasted text may be in a fence. */
  private static Framing framing(CsvDialect dialect) {
    byte separator = dialect.separator()[0];
    return new QuotedLines(
        dialect,
        (bytes, start, end) -> {
          int at = start;
          while (at < end && (bytes[at] == separator || (bytes[at] & 0xff) <= ' ')) {
            at++;
          }
          return at == end || Bytes.startsWith(bytes, start, end, MARKDOWN_FENCE);
        });
  }

  private static Reading read(SavedText text, char separator) throws IOException {
    CsvDialect dialect =
        new CsvDialect(new byte[] {(byte) separator}, (byte) '"', (byte) '"', true, true, false);
    List<List<String>> rows = new ArrayList<>();
    int[] starts = new int[MAX_COLUMNS + 1];
    int[] ends = new int[starts.length];
    try (RecordReader records = text.open(framing(dialect))) {
      while (rows.size() < SAMPLE_RECORDS && records.next(1) > 0) {
        SavedText.checkText(records, 1);
        byte[] bytes = records.bytes;
        int fields =
            dialect.splitFields(
                bytes, records.starts[0], records.ends[0], starts, ends, 0, ends.length);
        rows.add(
            IntStream.range(0, fields)
                .mapToObj(
                    i ->
                        ends[i] == FieldSplitter.ABSENT
                            ? ""
                            : Bytes.string(bytes, starts[i], ends[i]))
                .toList());
      }
    }
    return new Reading(dialect, rows);
  }

  private static CsvLayout of(Reading reading) {
    List<List<String>> rows = reading.rows;
    int width = reading.width();
    if (width > MAX_COLUMNS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED, "The file has more than " + MAX_COLUMNS + " columns");
    }
    int titles = 0;
    while (titles < rows.size() - 1 && isTitle(rows.get(titles), width)) {
      titles++;
    }
    for (int first : new int[] {titles, 0}) {
      if (first < rows.size() && isHeader(rows.subList(first, rows.size()), width)) {
        List<String> names = rows.get(first).stream().map(String::strip).toList();
        return new CsvLayout(reading.dialect, first + 1, Math.max(width, names.size()), names);
      }
    }
    return new CsvLayout(reading.dialect, 0, width, List.of());
  }

  /** A title or comment is narrower than the table, or fills only its first cell. */
  private static boolean isTitle(List<String> row, int width) {
    boolean firstCellOnly = row.stream().skip(1).allMatch(String::isEmpty);
    return (width > 1 && firstCellOnly) || (row.size() < width && row.get(0).startsWith("#"));
  }

  /** The first row is a header unless it holds values like those below it. */
  private static boolean isHeader(List<List<String>> rows, int width) {
    List<Spelling> spellings = Spelling.all(ZoneOffset.UTC);
    List<String> first = rows.get(0);
    boolean holdsValues = false;
    for (int column = 0; column < Math.min(width, first.size()); column++) {
      TypeGuess guess = new TypeGuess(spellings);
      for (List<String> row : rows.subList(1, rows.size())) {
        add(guess, column < row.size() ? row.get(column) : "");
      }
      boolean typedBelow = guess.isTyped();
      add(guess, first.get(column));
      if (typedBelow && !guess.isTyped()) {
        return true;
      }
      holdsValues |= guess.isTyped() && !first.get(column).isEmpty();
    }
    return !holdsValues;
  }

  private static void add(TypeGuess guess, String cell) {
    byte[] text = cell.getBytes(UTF_8);
    guess.add(Arrays.copyOf(text, text.length + Bytes.PADDING), 0, text.length);
  }
}
