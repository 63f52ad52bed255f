package io.forager.scan.internal.vector;

/**
 * Rows as ids into a dictionary. NULL is an entry of the dictionary like any other value. A
 * dictionary never changes once it has been handed out, so consumers may keep it, and may cache
 * what they derive from it by its identity. A constant is a dictionary of one entry.
 */
public final class DictionaryVector extends Vector {
  private static final int[] ZEROS = new int[MAX_ROWS];

  /** How far back {@link #leader} looks, so that a wide batch costs no more than its columns. */
  private static final int NEIGHBOURS = 12;

  public int[] ids;
  public FlatVector dictionary;
  public int dictionarySize;

  public DictionaryVector(int[] ids, FlatVector dictionary, int dictionarySize) {
    this.ids = ids;
    this.dictionary = dictionary;
    this.dictionarySize = dictionarySize;
  }

  /** The first value of {@code value}, in every row. */
  public static DictionaryVector constant(FlatVector value) {
    return new DictionaryVector(ZEROS, value, 1);
  }

  /**
   * The first column nearby that has the very same ids as {@code column}, as the columns of a
   * joined table have; {@code column} itself if there is none.
   */
  public static int leader(Vector[] columns, int column) {
    if (columns[column] instanceof DictionaryVector own) {
      for (int other = Math.max(0, column - NEIGHBOURS); other < column; other++) {
        if (columns[other] instanceof DictionaryVector earlier
            && earlier.ids == own.ids
            && earlier.dictionarySize == own.dictionarySize) {
          return other;
        }
      }
    }
    return column;
  }

  /** The same dictionary with other ids. */
  public DictionaryVector withIds(int[] others) {
    return new DictionaryVector(others, dictionary, dictionarySize);
  }

  @Override
  public boolean isConstant() {
    return dictionarySize == 1;
  }

  @Override
  public FlatVector base() {
    return dictionary;
  }

  @Override
  public int indexOf(int row) {
    return ids[row];
  }
}
