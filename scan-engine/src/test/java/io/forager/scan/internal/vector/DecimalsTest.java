package io.forager.scan.internal.vector;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DecimalsTest {
  @Test
  void dividesAsBigDecimalDoes() {
    Random random = new Random(7);
    int divided = 0;
    for (int i = 0; i < 50_000; i++) {
      long dividend = random.nextLong() >> random.nextInt(64);
      long divisor = random.nextLong() >> random.nextInt(64);
      int precision = 1 + random.nextInt(38);
      int shift = random.nextInt(precision + 1);
      FlatVector result = FlatVector.create(DataType.decimal(precision, shift), 1);
      if (Decimals.divide(dividend, divisor, shift, precision, result, 0)) {
        divided++;
        BigDecimal expected =
            BigDecimal.valueOf(dividend)
                .divide(BigDecimal.valueOf(divisor), shift, RoundingMode.HALF_UP);
        assertThat(Values.decimal(result, 0, shift)).isEqualTo(expected);
        assertThat(expected.precision()).isLessThanOrEqualTo(precision);
      }
    }
    assertThat(divided).isGreaterThan(25_000);
  }
}
