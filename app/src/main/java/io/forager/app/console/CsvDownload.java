package io.forager.app.console;

import io.forager.app.http.Response;
import io.forager.app.output.OutputFormat;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.sql.Result;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** A whole result as CSV. It goes by way of a file, so that a slow browser holds no turn. */
final class CsvDownload {
  private static final long MAX_BYTES = 256 << 20;

  private CsvDownload() {}

  static Response of(Result result) {
    try {
      FileChannel file = spool(result);
      return Response.stream(
              "text/csv; charset=utf-8",
              out -> {
                try (file) {
                  Channels.newInputStream(file.position(0)).transferTo(out);
                }
              })
          .withHeader("Content-Disposition", "attachment; filename=result.csv");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** On Unix the file has no name once it is open, so nothing is ever left behind. */
  private static FileChannel spool(Result result) throws IOException {
    FileChannel file =
        FileChannel.open(
            Files.createTempFile("forager-download", ".csv"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    try {
      OutputFormat.SPREADSHEET.print(result, limited(file));
      return file;
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private static OutputStream limited(FileChannel file) {
    return new FilterOutputStream(Channels.newOutputStream(file)) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        if (file.position() + length > MAX_BYTES) {
          throw new ForagerException(
              ErrorCode.LIMIT_EXCEEDED,
              "A download has at most %d MB. Use 'forager sql --format csv' for more"
                  .formatted(MAX_BYTES >> 20));
        }
        out.write(bytes, offset, length);
      }
    };
  }
}
