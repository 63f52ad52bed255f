package io.forager.scan.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Growing UTF-8 text, which writes numbers without making strings. */
public final class TextBuffer extends ByteSink {
  private static final int MAX_LONG_DIGITS = 19;

  public TextBuffer append(char ascii) {
    write(ascii);
    return this;
  }

  public TextBuffer append(String text) {
    return append(text.getBytes(UTF_8));
  }

  public TextBuffer append(byte[] utf8) {
    return append(utf8, 0, utf8.length);
  }

  public TextBuffer append(byte[] utf8, int start, int length) {
    write(utf8, start, length);
    return this;
  }

  /**
   * Writes {@code unscaled} with a point before its last {@code scale} digits, if there are any.
   */
  public TextBuffer appendDecimal(long unscaled, int scale) {
    if (unscaled < 0) {
      append('-');
    }
    // Counting in negative numbers covers Long.MIN_VALUE.
    long rest = unscaled < 0 ? unscaled : -unscaled;
    int digits = 1;
    for (long bound = -10; digits < MAX_LONG_DIGITS && rest <= bound; bound *= 10) {
      digits++;
    }
    int length = scale == 0 ? digits : Math.max(digits, scale + 1) + 1;
    reserve(length);
    int point = scale == 0 ? -1 : size + length - scale - 1;
    for (int at = size + length - 1; at >= size; at--) {
      if (at == point) {
        bytes[at] = '.';
      } else {
        long quotient = rest / 10;
        bytes[at] = (byte) ('0' + quotient * 10 - rest);
        rest = quotient;
      }
    }
    size += length;
    return this;
  }

  /** Writes a number that is not negative as exactly {@code width} digits. */
  TextBuffer appendDigits(int number, int width) {
    reserve(width);
    int rest = number;
    for (int at = size + width - 1; at >= size; at--) {
      bytes[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    size += width;
    return this;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }
}
