package io.forager.scan.internal.format.orc.write;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.CountedStream;
import io.forager.scan.internal.format.FileEncoder;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.MemoryManager;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** ORC 0.12, with wall-clock timestamps and the proleptic calendar. */
public final class WritableOrc implements WritableFormat {
  /**
   * The table properties that the library is told of. Others name classes, keys or test formats.
   */
  private static final List<String> PROPERTIES =
      List.of(
          "orc.stripe.size",
          "orc.stripe.row.count",
          "orc.compress.size",
          "orc.row.index.stride",
          "orc.create.index",
          "orc.bloom.filter.columns",
          "orc.bloom.filter.fpp",
          "orc.dictionary.key.threshold",
          "orc.encoding.strategy",
          "orc.compression.strategy",
          "orc.compression.zstd.level");

  private final List<Field> columns;
  private final CompressionKind codec;
  private final Properties properties = new Properties();
  private final Configuration noSettings = new Configuration(false);

  public WritableOrc(WriteOptions options) {
    columns = options.columns();
    // Hive 2, and so Spark's Hive reader, knows no Zstandard.
    String name = options.compression("snappy", "compression", "orc.compress");
    if (!name.matches("none|zlib|snappy|lzo|lz4|zstd")) {
      throw WriteOptions.unknownCompression(name, "none, zlib, snappy, lzo, lz4 and zstd");
    }
    codec = CompressionKind.valueOf(name.toUpperCase(Locale.ROOT));
    for (String key : PROPERTIES) {
      Optional.ofNullable(options.properties().find(key))
          .ifPresent(value -> properties.put(key, value));
    }
    describe(DataType.struct(columns));
  }

  @Override
  public String extension() {
    return codec == CompressionKind.NONE
        ? ".orc"
        : "." + codec.name().toLowerCase(Locale.ROOT) + ".orc";
  }

  @Override
  public FileEncoder open(OutputStream out, long bufferBytes) throws IOException {
    TypeDescription schema = describe(DataType.struct(columns));
    Writer writer;
    try {
      OrcFile.WriterOptions options =
          OrcFile.writerOptions(properties, noSettings)
              .setSchema(schema)
              .compress(codec)
              .useUTCTimestamp(true)
              .setProlepticGregorian(true)
              .blockPadding(false)
              .memory(new OwnBudget());
      options.stripeSize(Math.min(options.getStripeSize(), bufferBytes));
      FSDataOutputStream stream = new FSDataOutputStream(new CountedStream(out), null);
      options.physicalWriter(new PhysicalFsWriter(stream, options, new WriterEncryptionVariant[0]));
      writer = new WriterImpl(null, new Path("stream"), options);
    } catch (IllegalArgumentException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "An ORC property is not valid: " + e.getMessage(), e);
    }
    VectorizedRowBatch rows =
        schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, 1);
    return new FileEncoder() {
      @Override
      public void write(Batch batch) throws IOException {
        for (int i = 0; i < columns.size(); i++) {
          Vector column = batch.column(i);
          try {
            OrcVectors.fill(
                columns.get(i).type(), column.base(), Rows.of(column), batch.size(), rows.cols[i]);
          } catch (ForagerException e) {
            throw WriteOptions.inColumn(columns.get(i), e);
          }
        }
        rows.size = batch.size();
        writer.addRowBatch(rows);
      }

      @Override
      public void finish() throws IOException {
        writer.close();
      }
    };
  }

  private static TypeDescription describe(DataType type) {
    return switch (type.kind()) {
      case ARRAY -> TypeDescription.createList(describe(type.child(0)));
      case MAP -> TypeDescription.createMap(describe(type.child(0)), describe(type.child(1)));
      case STRUCT -> {
        TypeDescription struct = TypeDescription.createStruct();
        type.fields().forEach(field -> struct.addField(field.name(), describe(field.type())));
        yield struct;
      }
      case BOOLEAN,
          TINYINT,
          SMALLINT,
          INT,
          BIGINT,
          FLOAT,
          DOUBLE,
          DECIMAL,
          CHAR,
          VARCHAR,
          STRING,
          BINARY,
          DATE,
          TIMESTAMP ->
          TypeDescription.fromString(type.toString());
      default -> throw WriteOptions.unsupportedType("ORC", type);
    };
  }

  /** The library's own manager is static, and shares out half of the heap. */
  private static final class OwnBudget implements MemoryManager {
    @Override
    public void addWriter(Path path, long requestedAllocation, Callback callback) {}

    @Override
    public void removeWriter(Path path) {}

    @Override
    @SuppressWarnings("deprecation")
    public void addedRow(int rows) {}
  }
}
