package io.forager.compat.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A block of SQL, shell or Java in a Markdown page. */
record Example(String language, String text) {
  private static final Pattern FENCED = Pattern.compile("(?ms)^ *```(sql|sh|java)\n(.*?)^ *```$");

  static List<Example> in(Path page) throws IOException {
    return FENCED
        .matcher(Files.readString(page))
        .results()
        .map(block -> new Example(block.group(1), block.group(2).stripIndent()))
        .toList();
  }
}
