package io.forager.compat.connector;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Lets a test hold Spark's tasks in mid-course. SQL calls it with {@code reflect}. */
public final class Gate {
  private Gate() {}

  /** Leaves a file of this task in the folder, and waits for one named {@code open}. */
  public static String pass(String folder) throws IOException, InterruptedException {
    Files.createTempFile(Path.of(folder), "task", "");
    while (!Files.exists(Path.of(folder, "open"))) {
      Thread.sleep(20);
    }
    return "passed";
  }

  /** Only the first task to come waits, until Spark kills it. */
  public static String passUnlessFirst(String folder) throws IOException, InterruptedException {
    return new File(folder, "first").createNewFile() ? pass(folder) : "passed";
  }

  /** SQL that waits at the gate in the rows that meet a condition. */
  static String at(Path folder, String method, String condition) {
    return "if(%s, reflect('%s', '%s', '%s'), '')"
        .formatted(condition, Gate.class.getName(), method, folder);
  }

  static boolean holds(Path folder, int tasks) {
    return requireNonNull(folder.toFile().list()).length >= tasks;
  }
}
