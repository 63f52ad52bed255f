package io.forager.scan.internal.vector;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Loads and stores words at any place in a byte array. */
public final class LittleEndian {
  /** How far a decoder may load past the end of its data. */
  public static final int SLACK = 16;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private LittleEndian() {}

  public static int intAt(byte[] data, int at) {
    return (int) INTS.get(data, at);
  }

  public static long longAt(byte[] data, int at) {
    return (long) LONGS.get(data, at);
  }

  public static void putLong(byte[] data, int at, long word) {
    LONGS.set(data, at, word);
  }

  public static void putInt(byte[] data, int at, int word) {
    INTS.set(data, at, word);
  }
}
