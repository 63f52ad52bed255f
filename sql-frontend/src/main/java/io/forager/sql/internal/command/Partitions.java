package io.forager.sql.internal.command;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.KeyRange;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.policy.Policies;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Values;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.bind.Constants;
import io.forager.sql.internal.grammar.SqlParser.AddPartitionsContext;
import io.forager.sql.internal.grammar.SqlParser.DropPartitionsContext;
import io.forager.sql.internal.grammar.SqlParser.LocationContext;
import io.forager.sql.internal.grammar.SqlParser.NewPartitionContext;
import io.forager.sql.internal.grammar.SqlParser.OperandContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionSpecContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionValueContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds, adds and drops a table's partitions. Values compare as their key's type: 01 is 1. */
final class Partitions {
  /** One condition of a PARTITION clause, on a value as the metastore spells it. */
  private record Test(int key, Comparison comparison, String value) {}

  private final Compilation compilation;
  private final Catalog catalog;
  private final Table table;
  private final List<Column> keys;

  Partitions(Compilation compilation, Table table) {
    this.compilation = compilation;
    this.catalog = compilation.session().catalog();
    this.table = table;
    this.keys = table.partitionKeys();
  }

  void requirePartitioned() {
    if (keys.isEmpty()) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION, "Table " + table.name() + " has no partition keys");
    }
  }

  /** The partitions that match a clause, which may leave keys out and compare others. */
  List<Partition> matching(PartitionSpecContext spec) {
    return matching(tests(spec));
  }

  /**
   * As {@link #matching}. Behind a row filter or mask, they are the values that visible rows have.
   */
  List<Partition> visible(@Nullable PartitionSpecContext spec) {
    List<Test> tests = spec == null ? List.of() : tests(spec);
    if (!Policies.protect(table)) {
      return matching(tests);
    }
    if (compilation.isDescribing()) {
      return List.of();
    }
    String query =
        keys.stream()
            .map(key -> "CAST(" + Syntax.quoteName(key.name()) + " AS STRING)")
            .collect(
                joining(
                    ", ",
                    "SELECT DISTINCT ",
                    " FROM " + CreateStatements.quoteInFull(table.name()) + " ORDER BY ALL"));
    Relation rows = BoundQuery.of(compilation, Parsing.query(query, "SHOW PARTITIONS")).relation();
    RowStore found = compilation.query().store(compilation.plan(rows), "a list of partitions");
    List<Partition> partitions = new ArrayList<>();
    for (int row = 0; row < found.size(); row++) {
      List<String> values = new ArrayList<>();
      for (FlatVector column : found.columns()) {
        values.add(
            Objects.toString(Values.get(DataType.STRING, column, row), Partition.NULL_VALUE));
      }
      partitions.add(Partition.of(table, values));
    }
    return passing(partitions, tests);
  }

  /** As {@link #atLeastOne}, where a key with no value stands for all of its values. */
  List<Partition> selected(PartitionSpecContext spec) {
    spec.partitionValue().forEach(part -> Clauses.position(keys, part.word()));
    List<Test> tests =
        tests(spec.partitionValue().stream().filter(part -> part.operator() != null).toList());
    return tests.isEmpty() ? matching(tests) : required(matching(tests), spec);
  }

  private List<Partition> matching(List<Test> tests) {
    Map<String, List<KeyRange>> ranges = new HashMap<>();
    for (Test test : tests) {
      if (test.comparison() == Comparison.EQUAL && !test.value().equals(Partition.NULL_VALUE)) {
        ranges.put(keys.get(test.key()).name(), List.of(exactly(test.value())));
      }
    }
    return passing(catalog.partitions(table, ranges), tests);
  }

  private List<Partition> passing(List<Partition> partitions, List<Test> tests) {
    return partitions.stream()
        .filter(partition -> tests.stream().allMatch(test -> passes(partition, test)))
        .toList();
  }

  List<Partition> atLeastOne(PartitionSpecContext spec) {
    return required(matching(spec), spec);
  }

  private List<Partition> required(List<Partition> found, PartitionSpecContext spec) {
    if (found.isEmpty()) {
      throw Syntax.error(
          spec, ErrorCode.PARTITION_NOT_FOUND, "Table " + table.name() + " has no such partition");
    }
    return found;
  }

  Partition one(PartitionSpecContext spec) {
    List<String> values = values(spec);
    List<Partition> found = atLeastOne(spec);
    return found.stream().filter(p -> p.values().equals(values)).findFirst().orElse(found.get(0));
  }

  /** The values of a partition that must not exist yet. */
  List<String> newValues(PartitionSpecContext spec) {
    if (!matching(spec).isEmpty()) {
      throw alreadyExists(spec);
    }
    return values(spec);
  }

  /** The values that an INSERT's clause gives keys, by position. It may name the others bare. */
  Map<Integer, String> staticValues(PartitionSpecContext spec) {
    requirePartitioned();
    Map<Integer, String> values = new HashMap<>();
    Set<Integer> seen = new HashSet<>();
    for (PartitionValueContext part : spec.partitionValue()) {
      int key = Clauses.position(keys, part.word());
      if (!seen.add(key)
          || (part.operator() != null && Syntax.comparison(part.operator()) != Comparison.EQUAL)) {
        throw Syntax.error(
            part, ErrorCode.SYNTAX_ERROR, "Expected each key once, alone or with = and a value");
      }
      if (part.operand() != null) {
        values.put(key, spell(key, part.operand()));
      }
    }
    return values;
  }

  /** A partition's location, with a relative one taken from the table's. */
  String location(LocationContext clause) {
    return Clauses.location(clause.string(), Objects.requireNonNullElse(table.location(), ""));
  }

  void add(AddPartitionsContext add) {
    boolean tolerant = add.ifNotExists() != null;
    List<List<String>> wanted =
        add.newPartition().stream().map(each -> values(each.partitionSpec())).toList();
    Set<List<Object>> known = existingAmong(wanted);
    List<Partition> added = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      NewPartitionContext clause = add.newPartition(i);
      if (known.add(identity(wanted.get(i)))) {
        Partition partition = Partition.of(table, wanted.get(i));
        added.add(
            clause.location() == null
                ? partition
                : partition.withLocation(location(clause.location())));
      } else if (!tolerant) {
        throw alreadyExists(clause.partitionSpec());
      }
    }
    if (!added.isEmpty()) {
      catalog.addPartitions(table.name(), added, tolerant);
    }
  }

  void drop(DropPartitionsContext drop) {
    List<List<String>> values =
        drop.partitionSpec().stream()
            .flatMap(spec -> (drop.ifExists() == null ? atLeastOne(spec) : matching(spec)).stream())
            .map(Partition::values)
            .distinct()
            .toList();
    if (!values.isEmpty()) {
      catalog.dropPartitions(table.name(), values, drop.PURGE() != null);
    }
  }

  /** Moves the partitions whose first keys have a clause's values. */
  void moveTo(Table target, PartitionSpecContext spec) {
    List<Test> tests = tests(spec);
    if (tests.stream().anyMatch(test -> test.comparison() != Comparison.EQUAL)) {
      throw Syntax.error(spec, ErrorCode.INVALID_ARGUMENT, "Expected keys and their values");
    }
    // The metastore goes by spelling, so it is given the stored ones.
    Set<Map<String, String>> spellings = new LinkedHashSet<>();
    for (Partition partition : atLeastOne(spec)) {
      Map<String, String> values = new HashMap<>();
      tests.forEach(
          test -> values.put(keys.get(test.key()).name(), partition.values().get(test.key())));
      spellings.add(values);
    }
    spellings.forEach(values -> catalog.exchangePartitions(table.name(), target.name(), values));
  }

  /** The values that a clause gives to some of the keys. */
  Map<String, String> keyValues(PartitionSpecContext spec) {
    Map<String, String> values = new HashMap<>();
    for (Test test : tests(spec)) {
      if (test.comparison() != Comparison.EQUAL
          || values.put(keys.get(test.key()).name(), test.value()) != null) {
        throw Syntax.error(spec, ErrorCode.INVALID_ARGUMENT, "Expected keys with one value each");
      }
    }
    return values;
  }

  /** A partition's values in a form that is equal for all their spellings. */
  List<Object> identity(List<String> values) {
    return IntStream.range(0, keys.size())
        .mapToObj(i -> Objects.<Object>requireNonNullElse(parse(i, values.get(i)), values.get(i)))
        .toList();
  }

  /** Whether a stored value is NULL or one of its key's type. */
  boolean isValid(int key, String value) {
    return value.equals(Partition.NULL_VALUE) || parse(key, value) != null;
  }

  /** The metastore tells exact repeats itself; only other types than text have other spellings. */
  private Set<List<Object>> existingAmong(List<List<String>> wanted) {
    Set<List<Object>> existing = new HashSet<>();
    if (keys.stream().allMatch(key -> key.type().isText())) {
      return existing;
    }
    Map<String, List<KeyRange>> ranges = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      int key = i;
      List<String> values = wanted.stream().map(each -> each.get(key)).distinct().toList();
      if (!values.contains(Partition.NULL_VALUE)) {
        ranges.put(keys.get(i).name(), values.stream().map(Partitions::exactly).toList());
      }
    }
    catalog.partitions(table, ranges).forEach(each -> existing.add(identity(each.values())));
    return existing;
  }

  /** A value for each key, which the clause must give. */
  List<String> values(PartitionSpecContext spec) {
    List<Test> tests = tests(spec);
    List<Integer> given =
        tests.stream().filter(t -> t.comparison() == Comparison.EQUAL).map(Test::key).toList();
    if (tests.size() != keys.size() || Set.copyOf(given).size() != keys.size()) {
      throw Syntax.error(
          spec,
          ErrorCode.INVALID_ARGUMENT,
          "Expected one value for each partition key: "
              + keys.stream().map(Column::name).collect(joining(", ")));
    }
    return tests.stream().sorted(Comparator.comparingInt(Test::key)).map(Test::value).toList();
  }

  private List<Test> tests(PartitionSpecContext spec) {
    return tests(spec.partitionValue());
  }

  private List<Test> tests(List<PartitionValueContext> parts) {
    requirePartitioned();
    List<Test> tests = new ArrayList<>();
    for (PartitionValueContext part : parts) {
      int key = Clauses.position(keys, part.word());
      Comparison comparison = part.operator() == null ? null : Syntax.comparison(part.operator());
      if (comparison == null) {
        throw Syntax.error(
            part, ErrorCode.SYNTAX_ERROR, "Expected a key, a comparison and a value");
      }
      tests.add(new Test(key, comparison, spell(key, part.operand())));
    }
    return tests;
  }

  private String spell(int key, OperandContext operand) {
    Expr.Literal given = Constants.value(compilation, operand);
    if (given.value() == null || Partition.NULL_VALUE.equals(given.value())) {
      return Partition.NULL_VALUE;
    }
    // Digits stay as typed, since they name the folder: month=01.
    String text =
        operand.getText().matches("\\d+")
            ? operand.getText()
            : Constants.text(compilation.exprs(), given);
    DataType type = keys.get(key).type();
    Object value = parse(key, text);
    if (text.isEmpty() || value == null) {
      throw Syntax.error(
          operand,
          ErrorCode.INVALID_ARGUMENT,
          "'%s' is no value for the partition key %s, of type %s"
              .formatted(text, keys.get(key).name(), type));
    }
    return type.isText() || (type.isIntegral() && text.matches("\\d+"))
        ? text
        : Constants.text(compilation.exprs(), new Expr.Literal(value, type));
  }

  private boolean passes(Partition partition, Test test) {
    String stored = partition.values().get(test.key());
    if (test.value().equals(Partition.NULL_VALUE)) {
      boolean isNull = stored.equals(Partition.NULL_VALUE);
      return switch (test.comparison()) {
        case EQUAL, NOT_DISTINCT -> isNull;
        case NOT_EQUAL -> !isNull;
        default -> false;
      };
    }
    DataType type = keys.get(test.key()).type();
    Expr left = new Expr.Literal(parse(test.key(), stored), type);
    Expr right = new Expr.Literal(parse(test.key(), test.value()), type);
    return compilation.exprs().compare(test.comparison(), left, right).equals(Exprs.TRUE);
  }

  private @Nullable Object parse(int key, String value) {
    if (value.equals(Partition.NULL_VALUE)) {
      return null;
    }
    Exprs exprs = compilation.exprs();
    return ((Expr.Literal) exprs.cast(exprs.literal(value), keys.get(key).type(), true)).value();
  }

  private ForagerException alreadyExists(PartitionSpecContext spec) {
    return Syntax.error(
        spec, ErrorCode.ALREADY_EXISTS, "Table " + table.name() + " already has this partition");
  }

  private static KeyRange exactly(String value) {
    return new KeyRange(value, true, value, true);
  }
}
