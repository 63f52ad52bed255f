package io.forager.metastore.internal.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.testing.Fuzzing;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
  private static final String NULL = Partition.NULL_VALUE;
  private static final List<String> OTHER_WORDS =
      List.of(
          "( ) , not in like between struct const date day yr '[' '\\' \" 1e99999999999 2024-13-45 99999999999999999999"
              .split(" "));
  private static final Table TABLE =
      Table.managed(
          TableName.of("default", "t"),
          Layout.of(List.of(), StorageFormat.ORC),
          List.of(
              Column.of("region", DataType.STRING),
              Column.of("yr", DataType.INT),
              Column.of("day", DataType.DATE)));
  private static final List<List<String>> ROWS =
      List.of(
          List.of("eu", "9", "2024-01-30"),
          List.of("us", "10", "2024-01-31"),
          List.of("中", "2024", "2024-02-01"),
          List.of(NULL, NULL, NULL));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      region = "eu"                                              | 0
      (REGION) in ("eu", 'us') and yr >= 10                      | 1
      (yr != 10 or region = "us")                                | 012
      10 > yr                                                    | 0
      `yr` not between 10 and 2000                               | 02
      not (yr == 9 or yr <> 10)                                  | 1
      day >= 2024-01-31 and day < date '2024-2-1'                | 1
      region like "e.*"                                          | 0
      region like ".*u.*"                                        | 01
      region like '_s'                                           | 1
      region like "(?i)EU"                                       | 0
      yr = '__HIVE_DEFAULT_PARTITION__'                          | 3
      (struct(region, yr)) in (const struct('eu', 9), const struct('us', 9)) | 0
      """)
  void selectsWhatAFilterSays(String filter, String rows) {
    assertThat(selected(FilterParser.parse(filter, FilterKey.of(TABLE)))).isEqualTo(rows);
    Fuzzing fuzzing = new Fuzzing(filter);
    List<String> words = List.of(filter.split("\\b| "));
    for (int round = 0; round < Fuzzing.rounds(300); round++) {
      String damaged =
          round % 2 == 0
              ? fuzzing.damage(words, OTHER_WORDS)
              : new String(fuzzing.damage(filter.getBytes(UTF_8)), UTF_8);
      try {
        assertThat(selected(FilterParser.parse(damaged, FilterKey.of(TABLE)))).matches("0?1?2?3?");
      } catch (ForagerException e) {
        assertThat(e.code()).as(damaged).isNotEqualTo(ErrorCode.INTERNAL);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      yr >           | expected a value at character 5
      region = 'eu   | a closing '
      yr = 1 yr      | at character 8
      month = 1      | 'month' is not a partition key of default.t
      yr = 'text'    | not a number
      """)
  void namesWhatIsWrongWithAFilter(String filter, String message) {
    assertThatThrownBy(() -> FilterParser.parse(filter, FilterKey.of(TABLE)))
        .hasMessageContaining(message);
  }

  @Test
  @Timeout(10)
  void longFiltersWorkAndDeepOnesAreRefused() {
    assertThat(
            selected(
                FilterParser.parse("yr = 0 or ".repeat(50_000) + "yr = 9", FilterKey.of(TABLE))))
        .isEqualTo("0");
    assertThatThrownBy(() -> FilterParser.parse("(".repeat(100_000), FilterKey.of(TABLE)))
        .hasMessageContaining("nested");
    assertThat(Wildcards.like("%a".repeat(100) + "b").test("a".repeat(700))).isFalse();
  }

  @ParameterizedTest(name = "{0} {1}")
  @CsvFileSource(resources = "expressions.txt", delimiter = '|', maxCharsPerColumn = 10_000)
  void decodesHivesExpressionsAndSurvivesDamagedOnes(
      String release, String text, boolean exact, String rows, String base64) {
    byte[] bytes = Base64.getDecoder().decode(base64);
    HiveExpression expression = HiveExpression.decode(bytes, TABLE);
    assertThat(selected(expression.filter())).isEqualTo(rows);
    assertThat(expression.exact()).isEqualTo(exact);

    Random random = new Random(text.hashCode());
    Fuzzing fuzzing = new Fuzzing(text);
    for (int round = 0; round < Fuzzing.rounds(200); round++) {
      assertThat(
              HiveExpression.decode(Arrays.copyOf(bytes, random.nextInt(bytes.length)), TABLE)
                  .exact())
          .isFalse();
      byte[] damaged = fuzzing.damage(bytes);
      assertThat(selected(HiveExpression.decode(damaged, TABLE).filter())).matches("0?1?2?3?");
    }
  }

  private static String selected(Filter filter) {
    return filter.select(new FilterRows(ROWS.size(), (row, key) -> ROWS.get(row).get(key))).stream()
        .mapToObj(Integer::toString)
        .collect(Collectors.joining());
  }
}
