package io.forager.scan.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The properties of a text table or the options of a Spark one, whose keys ignore case. */
public final class TextProperties {
  /** The property under which the caller passes a Hive table's input format. */
  public static final String INPUT_FORMAT = "file.inputformat";

  private static final int MAX_SKIPPED_LINES = 1_000_000;

  private final Map<String, String> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public TextProperties(Map<String, String> properties) {
    this.properties.putAll(properties);
  }

  /** The value of the first of these keys that is set. */
  public @Nullable String find(String... keys) {
    return Arrays.stream(keys)
        .filter(properties::containsKey)
        .findFirst()
        .map(properties::get)
        .orElse(null);
  }

  public String get(String key, String fallback) {
    return properties.getOrDefault(key, fallback);
  }

  public boolean flag(String key, boolean fallback) {
    return Boolean.parseBoolean(get(key, String.valueOf(fallback)).strip());
  }

  /** The UTF-8 of the first of these keys that is set, unless that is empty. */
  public byte @Nullable [] bytes(String... keys) {
    String value = find(keys);
    return value == null || value.isEmpty() ? null : value.getBytes(UTF_8);
  }

  public Charset charset() {
    String name = find("serialization.encoding", "encoding", "charset");
    try {
      return name == null ? UTF_8 : Charset.forName(name.strip());
    } catch (IllegalArgumentException e) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "The table's encoding " + name + " is unknown", e);
    }
  }

  /** Whether a Spark table's mode makes a malformed value an error, not NULL. */
  public boolean sparkFailsFast() {
    String mode = get("mode", "");
    if (mode.equalsIgnoreCase("DROPMALFORMED")) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "Spark's mode DROPMALFORMED is not supported: its rows depend on which columns are read");
    }
    return mode.equalsIgnoreCase("FAILFAST");
  }

  /** Hive's timestamp.formats: patterns between commas, where a backslash escapes a comma. */
  public List<String> timestampFormats() {
    return Arrays.stream(get("timestamp.formats", "").split("(?<!\\\\),"))
        .filter(pattern -> !pattern.isBlank())
        .map(pattern -> pattern.replace("\\,", ","))
        .toList();
  }

  /** The lines of a Hive table's file, or the values of its SequenceFile. */
  public RecordSource hiveRecords(OpenFile file, RecordTest ignored) throws IOException {
    int header = lineCount("skip.header.line.count");
    int footer = lineCount("skip.footer.line.count");
    if (isSequenceFile()) {
      if (!charset().equals(UTF_8)) {
        throw new ForagerException(
            ErrorCode.UNSUPPORTED, "A SequenceFile in " + charset() + " is not supported");
      }
      return new SequenceFile(file, header, footer);
    }
    return lines(bytes("textinputformat.record.delimiter"), ignored, header, footer);
  }

  /** The lines of a Spark table's file. */
  public RecordSource sparkLines(RecordTest ignored, int header) {
    return lines(bytes("lineSep"), ignored, header, 0);
  }

  private RecordSource lines(
      byte @Nullable [] terminator, RecordTest ignored, int header, int footer) {
    Cuts cuts = terminator == null ? Cuts.LINE_ENDS : Cuts.NOWHERE;
    return new TextSource(charset(), () -> new Lines(terminator, ignored), header, footer, cuts);
  }

  boolean isSequenceFile() {
    return get(INPUT_FORMAT, "").endsWith("SequenceFileInputFormat");
  }

  int lineCount(String key) {
    String value = get(key, "0").strip();
    if (!value.matches("\\d{1,7}") || Integer.parseInt(value) > MAX_SKIPPED_LINES) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "%s must be a number from 0 to %d, not '%s'".formatted(key, MAX_SKIPPED_LINES, value));
    }
    return Integer.parseInt(value);
  }
}
