package io.forager.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a JVM holds at one moment. */
record Usage(long threads, long descriptors, long heapBytes, long temporaryFiles) {
  private static final Pattern TOTAL = Pattern.compile("(?m)^Total +\\d+ +(\\d+)");

  /** Also appends the heap's largest classes to a file beside {@code scratch}, to trace a leak. */
  static Usage of(long pid, Path scratch) throws IOException {
    String histogram = liveObjects(pid);
    Matcher total = TOTAL.matcher(histogram);
    if (!total.find()) {
      throw new IOException("Cannot measure the heap of process " + pid + ": " + histogram);
    }
    Files.write(
        Path.of(scratch + "-heap.log"),
        histogram.lines().limit(60).toList(),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    return new Usage(
        entries("/proc/" + pid + "/task"),
        entries("/proc/" + pid + "/fd"),
        Long.parseLong(total.group(1)),
        descendants(scratch.toFile()));
  }

  static Duration cpu(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  /** A histogram of the classes, which the JVM makes after a full collection. */
  private static String liveObjects(long pid) throws IOException {
    String jcmd = Path.of(Programs.java()).resolveSibling("jcmd").toString();
    Process process =
        new ProcessBuilder(jcmd, "" + pid, "GC.class_histogram").redirectErrorStream(true).start();
    try (InputStream output = process.getInputStream()) {
      return new String(output.readAllBytes(), UTF_8);
    }
  }

  private static long entries(String folder) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of(folder))) {
      return entries.count();
    }
  }

  /** Unlike {@link Files#walk}, this tolerates files that vanish meanwhile. */
  private static long descendants(File folder) {
    return Stream.ofNullable(folder.listFiles())
        .flatMap(Stream::of)
        .mapToLong(entry -> 1 + descendants(entry))
        .sum();
  }

  @Override
  public String toString() {
    return "%d threads, %d descriptors, %.1f MB, %d temporary files"
        .formatted(threads, descriptors, heapBytes / 1e6, temporaryFiles);
  }
}
