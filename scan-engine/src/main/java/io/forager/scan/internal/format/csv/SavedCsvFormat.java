package io.forager.scan.internal.format.csv;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.FileFormat;
import io.forager.scan.internal.format.ReadOptions;
import io.forager.scan.internal.format.text.Bytes;
import io.forager.scan.internal.format.text.FieldSplitter;
import io.forager.scan.internal.format.text.RecordReader;
import io.forager.scan.internal.format.text.RecordSource;
import io.forager.scan.internal.format.text.SavedText;
import io.forager.scan.internal.format.text.TextFile;
import io.forager.scan.internal.format.text.TextProperties;
import io.forager.scan.internal.format.text.ValueParser;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A CSV file as a person or a spreadsheet saved it, whose separator and columns are inferred. */
public final class SavedCsvFormat implements FileFormat {
  private static final int SAMPLE_MEGABYTES = 16;
  private static final String ADVICE =
      ", as the first %d MB of the file are. Create a table to declare the types"
          .formatted(SAMPLE_MEGABYTES);

  @Override
  public DataFile describe(OpenFile file, ReadOptions options) throws IOException {
    SavedText text = new SavedText(file);
    CsvLayout layout = CsvLayout.sniff(text, new TextProperties(options.properties()));
    List<Spelling> spellings = Spelling.all(options.zone());
    Sample sample = new Sample(layout, spellings);
    RecordSource records = text.survey(layout::framing, layout.skippedRecords(), sample::inspect);

    int width = layout.width();
    while (width > 1 && layout.name(width - 1).isEmpty() && sample.isEmpty(width - 1)) {
      width--;
    }
    boolean decimalComma = sample.guesses.stream().anyMatch(TypeGuess::needsDecimalComma);
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<Field> columns = new ArrayList<>();
    List<ValueParser> parsers = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      String name = uniqueName(layout.name(i), i, names);
      Field declared =
          options.declaredColumns().stream()
              .filter(column -> column.name().equalsIgnoreCase(name))
              .findFirst()
              .orElse(null);
      Spelling spelling =
          sample.guesses.get(i).best(decimalComma, declared == null ? null : declared.type());
      boolean unknown = declared == null && sample.isEmpty(i);
      Field column = new Field(name, unknown ? DataType.VOID : spelling.type());
      columns.add(column);
      parsers.add(spelling.parserWithNulls().orFail(column, ADVICE));
    }
    return new TextFile(columns, records, layout.dialect(), null, parsers);
  }

  private static String uniqueName(String written, int position, Set<String> taken) {
    String base = written.isEmpty() ? "_c" + position : written;
    String name = base;
    for (int copy = 2; !taken.add(name); copy++) {
      name = base + "_" + copy;
    }
    return name;
  }

  /** Checks the width of every row, and guesses the columns' types from the first ones. */
  private static final class Sample {
    final List<TypeGuess> guesses;

    private final CsvLayout layout;
    private final int[] starts;
    private final int[] ends;
    private boolean complete = true;
    private long rows;

    Sample(CsvLayout layout, List<Spelling> spellings) {
      this.layout = layout;
      guesses = Stream.generate(() -> new TypeGuess(spellings)).limit(layout.width()).toList();
      starts = new int[CsvLayout.MAX_COLUMNS + 1];
      ends = new int[starts.length];
    }

    boolean isEmpty(int column) {
      return complete && guesses.get(column).isEmpty();
    }

    void inspect(RecordReader records, int count) {
      byte[] bytes = records.bytes;
      boolean guessing = records.offset() - records.ends[count - 1] <= SAMPLE_MEGABYTES << 20;
      complete &= guessing;
      for (int row = 0; row < count; row++) {
        rows++;
        int start = records.starts[row];
        int fields =
            layout
                .dialect()
                .splitFields(bytes, start, records.ends[row], starts, ends, 0, ends.length);
        for (int i = guessing ? 0 : guesses.size(); i < fields; i++) {
          if (ends[i] == FieldSplitter.ABSENT) {
            continue;
          }
          if (i >= guesses.size()) {
            throw new ForagerException(
                ErrorCode.FILE_CORRUPT,
                "Row %d has %d fields, but the file has %d columns; quote values that hold '%c': %s"
                    .formatted(
                        rows,
                        fields,
                        guesses.size(),
                        (char) layout.dialect().separator()[0],
                        Bytes.excerpt(bytes, start, records.ends[row])));
          }
          guesses.get(i).add(bytes, starts[i], ends[i]);
        }
      }
    }
  }
}
