package io.forager.scan.internal.format.avro;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.Buffers;
import io.forager.scan.internal.format.ColumnRequest;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.FileFormat;
import io.forager.scan.internal.format.FileInput;
import io.forager.scan.internal.format.Part;
import io.forager.scan.internal.format.ReadOptions;
import io.forager.scan.internal.format.RowCursor;
import io.forager.scan.internal.format.RowFile;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Avro container files. A table's own schema supplies the aliases and defaults of its fields. */
public final class AvroFormat implements FileFormat {
  /** The property that holds a table's schema. */
  public static final String SCHEMA_LITERAL = "avro.schema.literal";

  /** The columns of a table with this schema. */
  public static List<Field> columns(String schema) {
    return new Decoders(AvroTimes.of(Map.of(), ZoneOffset.UTC))
        .record(parse(schema), null)
        .fields();
  }

  @Override
  public DataFile describe(OpenFile file, ReadOptions options) throws IOException {
    AvroHeader header = AvroHeader.read(file);
    String literal = options.properties().getOrDefault(SCHEMA_LITERAL, "none");
    Schema declared = literal.isBlank() || literal.equals("none") ? null : parse(literal);
    Decoders decoders = new Decoders(AvroTimes.of(header.metadata(), options.zone()));
    return new AvroFile(header, decoders.record(parse(header.schema()), declared));
  }

  /** A record's schema, whose names need not be valid. */
  public static Schema parse(String text) {
    Schema schema;
    try {
      schema =
          new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(text);
    } catch (AvroRuntimeException e) {
      throw new ForagerException(
          ErrorCode.FILE_CORRUPT, "The Avro schema does not parse: " + e.getMessage(), e);
    }
    if (schema.getType() != Schema.Type.RECORD) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "The Avro schema is " + schema.getName() + ", not a record");
    }
    return schema;
  }

  private record AvroFile(AvroHeader header, RecordDecoder root) implements RowFile {
    @Override
    public List<Field> columns() {
      return root.fields();
    }

    @Override
    public RowCursor read(OpenFile file, Part part, List<ColumnRequest> columns, Buffers buffers)
        throws IOException {
      FileInput in = FileInput.betweenMarkers(file, header.length(), header.marker(), part);
      return new AvroCursor(new Blocks(in, header, buffers), root, columns);
    }
  }
}
