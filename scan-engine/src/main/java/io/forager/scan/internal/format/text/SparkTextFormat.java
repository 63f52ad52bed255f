package io.forager.scan.internal.format.text;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.FileFormat;
import io.forager.scan.internal.format.ReadOptions;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.storage.OpenFile;
import io.forager.scan.internal.vector.BytesVector;
import java.util.List;

/** The files of a Spark table whose provider is text: each line, or each file, is one value. */
public final class SparkTextFormat implements FileFormat {
  /** Never part of UTF-8. */
  private static final byte[] NO_TERMINATOR = {(byte) 0xff};

  @Override
  public DataFile describe(OpenFile file, ReadOptions options) {
    TextProperties properties = new TextProperties(options.properties());
    RecordSource records =
        properties.flag("wholetext", false)
            ? new TextSource(
                properties.charset(),
                () -> new Lines(NO_TERMINATOR, RecordTest.NEVER),
                0,
                0,
                Cuts.NOWHERE)
            : properties.sparkLines(RecordTest.NEVER, 0);
    List<Field> columns = options.declaredColumns();
    return new TextFile(
        columns,
        records,
        (bytes, start, end, starts, ends, at, count) -> {
          starts[at] = start;
          ends[at] = end;
        },
        null,
        columns.stream().map(column -> Scalars.of(column.type(), options.zone())).toList());
  }

  public static WritableFormat writable(WriteOptions options) {
    if (options.columns().size() != 1
        || !options.columns().get(0).type().isText()
        || options.properties().flag("wholetext", false)) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "Spark's text source is written only as lines of one string column");
    }
    ValueWriter line =
        (vector, row, out) -> {
          BytesVector strings = (BytesVector) vector;
          int start = out.size();
          out.append(strings.data, strings.starts[row], strings.lengths[row]);
          if (vector.isNull(row)
              || Bytes.find(out.array(), start, out.size(), (byte) '\n', (byte) '\r')
                  < out.size()) {
            throw WriteOptions.unfit("a line of text cannot be NULL, or hold a line end");
          }
        };
    return WritableLines.ofSpark(
        options, ".txt", false, columns -> WritableLines.joined(columns, new byte[0], i -> line));
  }
}
