package io.forager.scan.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainTextTest {
  @Test
  void spellsDecimalsAsBigDecimalDoes() {
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      long[] edges = {0, Long.MIN_VALUE, Long.MAX_VALUE, (long) Math.pow(10, random.nextInt(19))};
      long unscaled = round % 5 < 4 ? edges[round % 5] : random.nextLong() >> random.nextInt(64);
      int scale = random.nextInt(19);
      assertThat(new TextBuffer().appendDecimal(unscaled, scale))
          .hasToString(BigDecimal.valueOf(unscaled, scale).toPlainString());
    }
  }

  @Test
  void spellsTimestampsWithNoTrailingZeros() {
    for (String text :
        List.of("0001-01-01 00:00:00", "1969-12-31 23:59:59.00001", "+10000-01-01 01:02:03.5")) {
      LocalDateTime time = LocalDateTime.parse(text.replace(' ', 'T'));
      assertThat(spell("timestamp", time)).isEqualTo(text);
    }
  }

  @Test
  void quotesWhatJsonCannotHoldAsANumber() {
    assertThat(spell("array<double>", List.of(1.5, Double.NaN, Double.NEGATIVE_INFINITY)))
        .isEqualTo("[1.5,\"NaN\",\"-Infinity\"]");
    assertThat(spell("map<int,decimal(3,2)>", Map.of(7, BigDecimal.ONE)))
        .isEqualTo("{\"7\":\"1.00\"}");
  }

  @Test
  void writesValidJsonForAnyBytes() {
    BytesVector strings = new BytesVector(1);
    strings.set(0, new byte[] {'"', '\\', '\n', 1, (byte) 0xC3, (byte) 0xA9, (byte) 0xFF});
    TextBuffer json = new TextBuffer();
    JsonText.RESULTS
        .object(List.of(new Field("a\"b", DataType.STRING)))
        .write(new Vector[] {strings}, 0, json);
    assertThat(json).hasToString("{\"a\\\"b\":\"\\\"\\\\\\n\\u0001é\uFFFD\"}");
  }

  private static String spell(String typeName, Object value) {
    DataType type = DataType.parse(typeName);
    return PlainText.writer(type).spell(Values.vector(type, List.of(value)), 0, new TextBuffer());
  }
}
