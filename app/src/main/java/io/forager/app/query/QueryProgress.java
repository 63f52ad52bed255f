package io.forager.app.query;

import io.forager.app.output.StatusLine;
import io.forager.sql.Control;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Shows how far a slow statement is, until it ends or its first output passes through here. */
final class QueryProgress extends FilterOutputStream {
  private static final long QUIET_MILLIS = 700;
  private static final long REDRAW_MILLIS = 100;

  private final Control control;
  private final PrintWriter terminal;
  private final long start = System.nanoTime();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> drawing;
  private boolean drawn;

  QueryProgress(Control control, OutputStream output, PrintWriter terminal) {
    super(output);
    this.control = control;
    this.terminal = terminal;
    drawing =
        timer.scheduleAtFixedRate(this::draw, QUIET_MILLIS, REDRAW_MILLIS, TimeUnit.MILLISECONDS);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (length > 0) {
      close();
      out.write(bytes, offset, length);
    }
  }

  /** Erases the bar, and leaves the output open. */
  @Override
  public synchronized void close() {
    drawing.cancel(false);
    timer.shutdown();
    if (drawn) {
      drawn = false;
      terminal.print(StatusLine.ERASE);
      terminal.flush();
    }
  }

  private synchronized void draw() {
    if (timer.isShutdown()) {
      return;
    }
    long done = control.bytesDone();
    long found = control.bytesFound();
    String files =
        found == 0
            ? "Running"
            : "%s %,d of %,d MB read"
                .formatted(StatusLine.bar((double) done / found), done >> 20, found >> 20);
    drawn = true;
    terminal.print(
        StatusLine.redrawn("%s, %.1f s".formatted(files, (System.nanoTime() - start) / 1e9)));
    terminal.flush();
  }
}
