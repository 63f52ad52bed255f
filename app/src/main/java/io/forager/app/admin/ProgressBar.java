package io.forager.app.admin;

import io.forager.app.output.StatusLine;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.copy.CopyProgress;
import java.io.PrintWriter;
import java.time.Duration;

/** One line that is redrawn on a terminal; in a log, a new line every few seconds. */
final class ProgressBar implements CopyProgress, AutoCloseable {

  private final PrintWriter out;
  private final boolean onTerminal;
  private final long pauseNanos;
  private long nextDraw = System.nanoTime();
  private String table = "";
  private int done;
  private int total;

  ProgressBar(PrintWriter out, boolean onTerminal) {
    this.out = out;
    this.onTerminal = onTerminal;
    pauseNanos = Duration.ofMillis(onTerminal ? 100 : 5000).toNanos();
  }

  @Override
  public void onTable(TableName table, int done, int total) {
    this.table = table.toString();
    this.done = done;
    this.total = total;
    draw(0, "");
  }

  @Override
  public void onPartitions(int done, int total) {
    draw((double) done / total, " (%,d/%,d)".formatted(done, total));
  }

  private void draw(double ofTable, String partitions) {
    if (System.nanoTime() - nextDraw < 0) {
      return;
    }
    nextDraw = System.nanoTime() + pauseNanos;
    String line =
        "%s %,d/%,d tables  %s%s"
            .formatted(StatusLine.bar((done + ofTable) / total), done, total, table, partitions);
    out.print(onTerminal ? StatusLine.redrawn(line) : line + "\n");
    out.flush();
  }

  @Override
  public void close() {
    out.print(onTerminal ? StatusLine.ERASE : "");
    out.flush();
  }
}
