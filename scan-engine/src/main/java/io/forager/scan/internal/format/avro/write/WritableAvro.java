package io.forager.scan.internal.format.avro.write;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.CountedStream;
import io.forager.scan.internal.format.FileEncoder;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.avro.AvroFormat;
import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Avro container files, in the table's own schema if it has one. */
public final class WritableAvro implements WritableFormat {
  private final WriteOptions options;
  private final Schema schema;
  private final CodecFactory codec;
  private final List<AvroEncoders.Encoder> encoders = new ArrayList<>();

  public WritableAvro(WriteOptions options) {
    this.options = options;
    String name =
        options.compression("snappy", "compression", "avro.output.codec", "avro.compress");
    if (!name.matches("none|null|deflate|snappy|zstd|zstandard|bzip2|xz")) {
      throw WriteOptions.unknownCompression(name, "none, deflate, snappy, zstandard, bzip2 and xz");
    }
    codec = CodecFactory.fromString(name.replace("none", "null").replace("zstd", "zstandard"));
    String literal = options.properties().find(AvroFormat.SCHEMA_LITERAL);
    try {
      schema =
          literal != null
              ? AvroFormat.parse(literal)
              : new AvroSchemas(options.sparkSource()).record(options.columns());
    } catch (AvroRuntimeException e) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "Avro cannot hold these columns: " + e.getMessage(), e);
    }
    AvroEncoders builder = new AvroEncoders(options);
    for (Field column : options.columns()) {
      try {
        encoders.add(builder.of(schema.getFields().get(encoders.size()).schema(), column.type()));
      } catch (ForagerException e) {
        throw WriteOptions.inColumn(column, e);
      }
    }
  }

  @Override
  public String extension() {
    return ".avro";
  }

  @Override
  public FileEncoder open(OutputStream out, long bufferBytes) throws IOException {
    DataFileWriter<Object> file =
        new DataFileWriter<>(new GenericDatumWriter<>(schema)).setCodec(codec);
    calendarKeys().forEach(file::setMeta);
    file.create(schema, new CountedStream(out));
    ByteSink record = new ByteSink();
    return new FileEncoder() {
      @Override
      public void write(Batch batch) throws IOException {
        for (int row = 0; row < batch.size(); row++) {
          record.clear();
          encode(batch, row, record);
          file.appendEncoded(ByteBuffer.wrap(record.array(), 0, record.size()));
        }
      }

      @Override
      public void finish() throws IOException {
        file.close();
      }
    };
  }

  private void encode(Batch batch, int row, ByteSink record) {
    for (int i = 0; i < encoders.size(); i++) {
      try {
        encoders.get(i).write(batch.column(i).base(), batch.column(i).indexOf(row), record);
      } catch (ForagerException e) {
        throw WriteOptions.inColumn(options.columns().get(i), e);
      }
    }
  }

  /** Spark reads a Hive table through Hive 2's SerDe, which knows only the hybrid calendar. */
  private Map<String, String> calendarKeys() {
    return options.sparkSource()
        ? Map.ofEntries(WriteOptions.SPARK_CALENDAR)
        : Map.of(
            "writer.proleptic",
            "false",
            "writer.time.zone",
            options.zoneName(),
            "writer.zone.conversion.legacy",
            "true");
  }
}
