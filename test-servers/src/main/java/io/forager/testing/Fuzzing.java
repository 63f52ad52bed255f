package io.forager.testing;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Seeded damage to valid input. {@code -Dtimes} multiplies the rounds of every test that uses it,
 * and {@code -Dseed} chooses other damage.
 */
public final class Fuzzing {
  /** Sizes at the ends of their range: as varints, and as integers in either byte order. */
  private static final List<byte[]> EXTREMES =
      Stream.of(
              "00",
              "ff",
              "ffffffff",
              "ffffff7f",
              "7fffffff",
              "00000020",
              "20000000",
              "feffffff07",
              "feffffff0f",
              "8080808002",
              "80808040",
              "ffffffffffffffff7f",
              "ffffffffffffffffff01")
          .map(HexFormat.of()::parseHex)
          .toList();

  private final Random random;

  /** The same subject gets the same damage in every run. */
  public Fuzzing(String subject) {
    random = new Random(subject.hashCode() + Long.getLong("seed", 0));
  }

  public static int rounds(int usual) {
    return usual * Integer.getInteger("times", 1);
  }

  /** All the bytes that this thread has ever allocated. */
  public static long allocated() {
    return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A copy with a few changes. Most keep the length, so that a file's offsets still hold. */
  public byte[] damage(byte[] whole) {
    byte[] bytes = whole.clone();
    for (int changes = changes(); changes > 0 && bytes.length > 0; changes--) {
      int at = random.nextInt(bytes.length);
      int from = random.nextInt(bytes.length);
      byte[] piece = Arrays.copyOfRange(bytes, from, from + 1 + random.nextInt(16));
      switch (random.nextInt(12)) {
        case 0 -> bytes = splice(bytes, at, random.nextInt(8), piece);
        case 1 -> bytes = splice(bytes, at, random.nextInt(bytes.length), new byte[0]);
        case 2 -> overwrite(bytes, at, piece);
        case 3, 4, 5 -> overwrite(bytes, at, oneOf(EXTREMES));
        case 6, 7, 8 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
        default -> bytes[at] = (byte) random.nextInt();
      }
    }
    return bytes;
  }

  /** Joins the words, a few of which are dropped, cut short, or mixed with the donor's. */
  public String damage(List<String> whole, List<String> donor) {
    List<String> words = new ArrayList<>(whole);
    for (int changes = changes(); changes > 0 && !words.isEmpty(); changes--) {
      int at = random.nextInt(words.size());
      String word = words.get(at);
      int from = random.nextInt(donor.size());
      switch (random.nextInt(8)) {
        case 0 -> words.remove(at);
        case 1 -> words.set(at, word.substring(0, random.nextInt(word.length() + 1)));
        case 2 -> words.set(at, oneOf(words));
        case 3 ->
            words.addAll(at, donor.subList(from, Math.min(donor.size(), from + random.nextInt(6))));
        default -> words.set(at, donor.get(from));
      }
    }
    return String.join(" ", words);
  }

  private int changes() {
    return random.nextInt(4) == 0 ? 2 + random.nextInt(3) : 1;
  }

  private static void overwrite(byte[] bytes, int at, byte[] with) {
    System.arraycopy(with, 0, bytes, at, Math.min(with.length, bytes.length - at));
  }

  private static byte[] splice(byte[] bytes, int at, int removed, byte[] inserted) {
    int rest = Math.min(bytes.length, at + removed);
    ByteArrayOutputStream spliced = new ByteArrayOutputStream();
    spliced.write(bytes, 0, at);
    spliced.writeBytes(inserted);
    spliced.write(bytes, rest, bytes.length - rest);
    return spliced.toByteArray();
  }
}
