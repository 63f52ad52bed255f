package io.forager.scan.internal.format.text;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.CountedStream;
import io.forager.scan.internal.format.FileEncoder;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.codec.StreamCodec;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Utf8;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A format in which each row is one record of text: a line, or a value of a SequenceFile. */
public final class WritableLines implements WritableFormat {
  private static final int FLUSH_BYTES = 1 << 16;

  /** Spells rows, for one file. */
  @FunctionalInterface
  public interface RowWriter {
    void write(Vector[] columns, int row, TextBuffer out);
  }

  /**
   * What surrounds the rows of a file.
   *
   * @param header records before the rows, of which the first names the columns
   * @param footer empty records after them
   */
  private record Frame(byte[] terminator, int header, int footer, boolean sequenceFile) {}

  private final List<Field> columns;
  private final String suffix;
  private final Frame frame;
  private final Charset charset;
  private final @Nullable StreamCodec codec;
  private final Function<List<Field>, RowWriter> writers;

  private WritableLines(
      WriteOptions options, String suffix, Frame frame, Function<List<Field>, RowWriter> writers) {
    columns = options.columns();
    this.suffix = suffix;
    this.frame = frame;
    this.writers = writers;
    charset = options.properties().charset();
    codec = codec(options.compression("none", "compression", "write.compression", "codec"));
    if (frame.sequenceFile && (codec != null || !charset.equals(StandardCharsets.UTF_8))) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "A SequenceFile is written only uncompressed, in UTF-8");
    }
    // Checks the columns' types before any file is made.
    var unused = writers.apply(columns);
  }

  /** The files of a table with a text SerDe. */
  public static WritableLines ofHive(
      WriteOptions options, String suffix, Function<List<Field>, RowWriter> writers) {
    TextProperties properties = options.properties();
    Frame frame =
        new Frame(
            terminator(properties, "textinputformat.record.delimiter"),
            properties.lineCount("skip.header.line.count"),
            properties.lineCount("skip.footer.line.count"),
            properties.isSequenceFile());
    return new WritableLines(options, frame.sequenceFile ? ".seq" : suffix, frame, writers);
  }

  /** The files of one of Spark's sources. */
  public static WritableLines ofSpark(
      WriteOptions options,
      String suffix,
      boolean header,
      Function<List<Field>, RowWriter> writers) {
    Frame frame = new Frame(terminator(options.properties(), "lineSep"), header ? 1 : 0, 0, false);
    return new WritableLines(options, suffix, frame, writers);
  }

  /** Writes a value of each column, with {@code separator} between them. */
  public static RowWriter joined(
      List<Field> columns, byte[] separator, IntFunction<ValueWriter> writerOf) {
    ValueWriter[] values = new ValueWriter[columns.size()];
    for (int i = 0; i < values.length; i++) {
      try {
        values[i] = writerOf.apply(i);
      } catch (ForagerException e) {
        throw WriteOptions.inColumn(columns.get(i), e);
      }
    }
    return (vectors, row, out) -> {
      for (int i = 0; i < values.length; i++) {
        if (i > 0) {
          out.append(separator);
        }
        try {
          values[i].write(vectors[i].base(), vectors[i].indexOf(row), out);
        } catch (ForagerException e) {
          throw WriteOptions.inColumn(columns.get(i), e);
        }
      }
    };
  }

  @Override
  public String extension() {
    return codec == null ? suffix : suffix + codec.extension();
  }

  @Override
  public FileEncoder open(OutputStream out, long bufferBytes) throws IOException {
    return new Encoder(
        codec == null ? new CountedStream(out) : codec.create(new CountedStream(out)));
  }

  private static byte[] terminator(TextProperties properties, String key) {
    return Objects.requireNonNullElse(properties.bytes(key), new byte[] {'\n'});
  }

  private static @Nullable StreamCodec codec(String name) {
    return switch (name) {
      case "none" -> null;
      case "deflate" -> StreamCodec.ZLIB;
      case "gzip", "bzip2", "zstd", "snappy", "lz4" ->
          StreamCodec.valueOf(name.toUpperCase(Locale.ROOT));
      default ->
          throw WriteOptions.unknownCompression(
              name, "none, gzip, deflate, bzip2, zstd, snappy and lz4");
    };
  }

  private final class Encoder implements FileEncoder {
    private final OutputStream out;
    private final RowWriter rows = writers.apply(columns);
    private final TextBuffer text = new TextBuffer();
    private final @Nullable SequenceFileWriter sequence =
        frame.sequenceFile ? new SequenceFileWriter() : null;
    private final @Nullable CharsetEncoder transcoder =
        charset.equals(StandardCharsets.UTF_8) ? null : charset.newEncoder();
    private boolean closed;

    Encoder(OutputStream out) {
      this.out = out;
      if (frame.header > 0) {
        List<Field> names =
            columns.stream().map(column -> new Field(column.name(), DataType.STRING)).toList();
        writers
            .apply(names)
            .write(
                names.stream()
                    .map(name -> Values.constant(name.type(), name.name()))
                    .toArray(Vector[]::new),
                0,
                text);
        endRecord(0);
        writeEmpty(frame.header - 1);
      }
    }

    @Override
    public void write(Batch batch) throws IOException {
      for (int row = 0; row < batch.size(); row++) {
        int start = text.size();
        rows.write(batch.columns(), row, text);
        endRecord(start);
        if (text.size() >= FLUSH_BYTES || sequence != null) {
          flush();
        }
      }
    }

    @Override
    public void finish() throws IOException {
      writeEmpty(frame.footer);
      flush();
      closed = true;
      out.close();
    }

    @Override
    public void close() {
      try {
        if (!closed) {
          out.close();
        }
      } catch (IOException e) {
        // The file is given up; closing only frees the codec's memory.
      }
    }

    private void writeEmpty(int count) {
      for (int i = 0; i < count; i++) {
        endRecord(text.size());
      }
    }

    private void endRecord(int start) {
      if (sequence != null) {
        sequence.add(text.array(), start, text.size() - start);
        text.truncate(start);
        return;
      }
      int end = text.size();
      text.append(frame.terminator);
      // The row writers themselves keep line ends out.
      if (frame.terminator[0] != '\n'
          && Utf8.indexOf(text.array(), start, text.size(), frame.terminator) < end) {
        throw WriteOptions.unfit("A row holds the text that ends a record of this table");
      }
    }

    private void flush() throws IOException {
      if (sequence != null) {
        sequence.drainTo(out);
      } else if (transcoder == null) {
        text.drainTo(out);
      } else {
        transcode(transcoder);
      }
    }

    private void transcode(CharsetEncoder encoder) throws IOException {
      CharBuffer characters = CharBuffer.wrap(text.toString());
      ByteBuffer bytes =
          ByteBuffer.allocate(
              (int) Math.ceil(encoder.maxBytesPerChar() * (characters.length() + 1)));
      if (encoder.encode(characters, bytes, false).isError()) {
        throw WriteOptions.unfit(
            "The encoding %s has no character U+%04X"
                .formatted(charset, Character.codePointAt(characters, 0)));
      }
      out.write(bytes.array(), 0, bytes.position());
      text.clear();
    }
  }
}
