package io.forager.scan.internal.function;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The scalar functions. A family is declared only once a name is sought in it, to start quickly.
 */
public final class Functions {
  private static final Functions BUILT_IN = new Functions();

  private final Map<String, Declaration> declared = new HashMap<>();
  private int families;
  private String topic = "";

  private Functions() {}

  public static Optional<Declaration> find(String name) {
    return BUILT_IN.search(name.toLowerCase(Locale.ROOT));
  }

  public static Declaration get(String name) {
    return find(name)
        .orElseThrow(
            () -> new ForagerException(ErrorCode.FUNCTION_NOT_FOUND, "No function " + name));
  }

  /** Every name and alias, in order. */
  public static List<String> names() {
    return BUILT_IN.allNames();
  }

  /**
   * Declares a function.
   *
   * @param names its name and aliases, separated by spaces
   */
  Declaration declare(String names, String parameters, String description) {
    Declaration declaration =
        new Declaration(topic, List.of(names.split(" ")), parameters, description);
    for (String name : declaration.names()) {
      if (declared.put(name, declaration) != null) {
        throw new IllegalStateException("Function " + name + " is declared twice");
      }
    }
    return declaration;
  }

  private synchronized Optional<Declaration> search(String name) {
    boolean more = true;
    while (more && !declared.containsKey(name)) {
      more = declareNextFamily();
    }
    return Optional.ofNullable(declared.get(name));
  }

  private synchronized List<String> allNames() {
    boolean more = true;
    while (more) {
      more = declareNextFamily();
    }
    return declared.keySet().stream().sorted().toList();
  }

  private Functions about(String familyTopic) {
    topic = familyTopic;
    return this;
  }

  private boolean declareNextFamily() {
    switch (families) {
      case 0 -> Arithmetic.declare(about("Operators"));
      case 1 -> ConditionalFunctions.declare(about("Conditions"));
      case 2 -> StringFunctions.declare(about("Strings"));
      case 3 -> DateFunctions.declare(about("Dates and times"));
      case 4 -> Rounding.declare(about("Numbers"));
      case 5 -> NestedFunctions.declare(about("Arrays, maps and structs"));
      case 6 -> RegexFunctions.declare(about("Regular expressions"));
      case 7 -> StringEdits.declare(about("Strings"));
      case 8 -> TimeConversions.declare(about("Dates and times"));
      case 9 -> CalendarFunctions.declare(about("Dates and times"));
      case 10 -> JsonFunctions.declare(about("JSON, CSV, XML and URLs"));
      case 11 -> MathFunctions.declare(about("Numbers"));
      case 12 -> ArrayFunctions.declare(about("Arrays, maps and structs"));
      case 13 -> MapFunctions.declare(about("Arrays, maps and structs"));
      case 14 -> HigherOrderFunctions.declare(about("Lambdas"));
      case 15 -> RandomFunctions.declare(about("Random values"));
      case 16 -> Encodings.declare(about("Encodings"));
      case 17 -> HashFunctions.declare(about("Hashes and encryption"));
      case 18 -> TextFunctions.declare(about("Strings"));
      case 19 -> UrlFunctions.declare(about("JSON, CSV, XML and URLs"));
      case 20 -> BitFunctions.declare(about("Numbers"));
      case 21 -> XmlFunctions.declare(about("JSON, CSV, XML and URLs"));
      case 22 -> IntervalFunctions.declare(about("Dates and times"));
      case 23 -> NumberPattern.declare(about("Numbers"));
      case 24 -> CsvFunctions.declare(about("JSON, CSV, XML and URLs"));
      case 25 -> HiveFunctions.declare(about("From Hive"));
      default -> {
        return false;
      }
    }
    families++;
    return true;
  }
}
