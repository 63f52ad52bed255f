package io.forager.scan.internal.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class KeyBitsTest {
  @Test
  void admitsJustTheRangesThatHoldAKey() {
    Random random = new Random(3);
    for (long base : new long[] {0, -500, Long.MIN_VALUE, Long.MAX_VALUE - 1000}) {
      TreeSet<Long> keys = new TreeSet<>();
      random.ints(6, 100, 900).forEach(offset -> keys.add(base + offset));
      KeyBits bits = new KeyBits(keys.first(), keys.last(), keys.size());
      keys.forEach(bits::add);
      assertThat(bits.admits(Long.MIN_VALUE, Long.MAX_VALUE)).isTrue();
      for (int i = 0; i < 2000; i++) {
        long from = base + random.nextInt(850);
        long to = from + random.nextInt(150);
        assertThat(bits.admits(from, to)).isEqualTo(!keys.subSet(from, true, to, true).isEmpty());
      }
    }
  }
}
