package io.forager.compat.console;

import io.forager.compat.Forager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code bin/forager demo --serve} process, with the address and tokens that it prints. */
record Demo(Process process, String url, String adminToken, String aliceToken, String bobToken)
    implements AutoCloseable {
  private static final Pattern READY =
      Pattern.compile(
          "(?s)console is at (\\S+).*Token: +(\\S+).*alice +(\\S+).*bob +(\\S+).*Ctrl-C");

  static Demo serve(Path folder) throws IOException, InterruptedException {
    Path output = folder.resolve("demo.out");
    Process process =
        new ProcessBuilder(Forager.command("demo", "--serve", "--http-port=0", "--sql-port=off"))
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    while (process.isAlive()) {
      Matcher ready = READY.matcher(Files.readString(output));
      if (ready.find()) {
        return new Demo(process, ready.group(1), ready.group(2), ready.group(3), ready.group(4));
      }
      Thread.sleep(50);
    }
    throw new IOException("The demo did not start: " + Files.readString(output));
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
