package io.forager.catalog.internal.commit;

import io.forager.catalog.internal.files.Location;
import java.util.concurrent.ThreadLocalRandom;

/** A write's id, and the hidden folders that are named by it. */
public final class WriteFolders {
  /** How the names of all these folders start. */
  public static final String PREFIX = ".forager-";

  public static final String STAGING = ".forager-staging-";
  public static final String REPLACED = ".forager-replaced";

  /** Keeps a replaced file out of other tools' patterns, such as {@code *.parquet}. */
  public static final String REPLACED_SUFFIX = ".replaced";

  private static final int RADIX = 36;
  private static final int TIME_DIGITS = 9;
  private static final int RANDOM_DIGITS = 11;

  private WriteFolders() {}

  /** Twenty letters and digits, which sort by time. */
  public static String newId() {
    return digits(System.currentTimeMillis(), TIME_DIGITS)
        + digits(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE), RANDOM_DIGITS);
  }

  /** Whether a name is that of a staging folder begun before a time. */
  public static boolean isStagingFrom(String name, long beforeMillis) {
    return name.startsWith(STAGING)
        && name.compareTo(STAGING + digits(beforeMillis, TIME_DIGITS)) < 0;
  }

  public static Location staging(Location anchor, String id) {
    return anchor.child(STAGING + id);
  }

  public static Location replaced(Location anchor, String id) {
    return anchor.child(REPLACED + "/" + id);
  }

  /** Where a folder's files are staged and retained: never across a file system's border. */
  public static Location anchor(Location tableFolder, Location folder) {
    return tableFolder.contains(folder) ? tableFolder : folder;
  }

  private static String digits(long value, int count) {
    String text = "0".repeat(count) + Long.toString(value, RADIX);
    return text.substring(text.length() - count);
  }
}
