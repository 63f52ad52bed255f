package io.forager.pipelines.internal.flow;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.storage.FileEntry;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * What a dataset's rows were made from. It is committed with them.
 *
 * @param digests a materialized view's: of each partition's input by its name, and of all else
 * @param streams a streaming table's, by their source
 */
public record Checkpoint(Map<String, String> digests, Map<String, Position> streams) {
  static final Checkpoint NONE = new Checkpoint(Map.of(), Map.of());

  /** The name that the metastore keeps it under. */
  static final String NAME = "dataset";

  private static final int FORMAT = 1;

  /** A file when it was read. Its time is 0 if its commit had not yet moved it into place. */
  record Stamp(long length, long modified) {
    static Stamp of(FileEntry file) {
      return new Stamp(file.length(), file.modified());
    }

    boolean matches(FileEntry file) {
      return length == file.length()
          && (modified == file.modified() || modified == 0 || file.modified() == 0);
    }
  }

  /**
   * How far a stream has come.
   *
   * @param columns those that a folder's files have shown, so that none has to be opened again
   * @param files all that were taken, by path
   */
  record Position(List<Field> columns, Map<String, Stamp> files) {
    static final Position START = new Position(List.of(), Map.of());
  }

  String encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes, deflater)))) {
      out.writeByte(FORMAT);
      out.writeInt(digests.size());
      for (Map.Entry<String, String> digest : digests.entrySet()) {
        out.writeUTF(digest.getKey());
        out.writeUTF(digest.getValue());
      }
      out.writeInt(streams.size());
      for (Map.Entry<String, Position> stream : streams.entrySet()) {
        out.writeUTF(stream.getKey());
        write(out, stream.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static void write(DataOutputStream out, Position position) throws IOException {
    out.writeInt(position.columns.size());
    for (Field column : position.columns) {
      out.writeUTF(column.name());
      out.writeUTF(column.type().toString());
    }
    out.writeInt(position.files.size());
    for (Map.Entry<String, Stamp> file : position.files.entrySet()) {
      out.writeUTF(file.getKey());
      out.writeLong(file.getValue().length);
      out.writeLong(file.getValue().modified);
    }
  }

  static Checkpoint decode(String text) {
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(
                new InflaterInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(text)))))) {
      if (in.readByte() != FORMAT) {
        throw new ForagerException(
            ErrorCode.UNSUPPORTED,
            "Its checkpoint is of a newer Forager. Use that, or run a full refresh");
      }
      Map<String, String> digests = new HashMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        digests.put(in.readUTF(), in.readUTF());
      }
      Map<String, Position> streams = new HashMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        streams.put(in.readUTF(), readPosition(in));
      }
      return new Checkpoint(digests, streams);
    } catch (IOException | IllegalArgumentException e) {
      throw new ForagerException(
          ErrorCode.FILE_CORRUPT, "Its checkpoint is damaged. Run a full refresh", e);
    }
  }

  private static Position readPosition(DataInputStream in) throws IOException {
    List<Field> columns = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      columns.add(new Field(in.readUTF(), DataType.parse(in.readUTF())));
    }
    Map<String, Stamp> files = new LinkedHashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      files.put(in.readUTF(), new Stamp(in.readLong(), in.readLong()));
    }
    return new Position(columns, files);
  }
}
