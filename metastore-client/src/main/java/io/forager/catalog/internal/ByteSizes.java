package io.forager.catalog.internal;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sizes as users write them. */
public final class ByteSizes {
  private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([kmgt])i?)?b?");

  private ByteSizes() {}

  /** The bytes in a size such as {@code 512m}, {@code 1.5g} or {@code 2GB}, in powers of 1,024. */
  public static long parse(String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "'" + text + "' is not a size such as 512m or 2g");
    }
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
    return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
  }
}
