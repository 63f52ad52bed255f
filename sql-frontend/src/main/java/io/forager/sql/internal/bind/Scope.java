package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.syntax.Suggestions;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names that an expression may use: a FROM clause's columns, and perhaps aliases. */
final class Scope {
  static final Scope EMPTY = new Scope(List.of());

  /**
   * A named value.
   *
   * @param qualifier the name of its table, in lower case
   * @param hidden whether only a qualified name finds it, as after JOIN USING
   */
  record Entry(List<String> qualifier, String name, Expr value, boolean hidden) {
    static Entry of(String name, Expr value) {
      return new Entry(List.of(), name, value, false);
    }

    boolean isIn(List<String> table) {
      int extra = qualifier.size() - table.size();
      return table.isEmpty()
          ? !hidden
          : extra >= 0 && qualifier.subList(extra, qualifier.size()).equals(table);
    }
  }

  /** What the first {@code length} parts of a dotted name mean. The others are fields of that. */
  record Match(Expr value, int length) {}

  private final List<Entry> entries;
  private final Map<String, List<Entry>> byName;
  private final @Nullable Scope aliases;
  private final Predicate<Expr> beatsAlias;

  /** The parameters of the lambdas around an expression, which hide all other names. */
  private final Map<String, Expr> parameters;

  Scope(List<Entry> initial) {
    this(new ArrayList<>(), new HashMap<>(), null, value -> true, Map.of());
    initial.forEach(this::add);
  }

  private Scope(
      List<Entry> entries,
      Map<String, List<Entry>> byName,
      @Nullable Scope aliases,
      Predicate<Expr> beatsAlias,
      Map<String, Expr> parameters) {
    this.parameters = parameters;
    this.entries = entries;
    this.byName = byName;
    this.aliases = aliases;
    this.beatsAlias = beatsAlias;
  }

  /** Adds aliases. A column of the same name is meant only if it {@code beatsAlias}. */
  Scope withAliases(Scope aliases, Predicate<Expr> beatsAlias) {
    return new Scope(entries, byName, aliases, beatsAlias, parameters);
  }

  /** Adds a lambda's parameters, whose names are in lower case. */
  Scope withParameters(List<String> names, List<Expr> values) {
    Map<String, Expr> all = new HashMap<>(parameters);
    for (int i = 0; i < names.size(); i++) {
      all.put(names.get(i), values.get(i));
    }
    return new Scope(entries, byName, aliases, beatsAlias, all);
  }

  Scope columnsFirst() {
    return new Scope(entries, byName, aliases, value -> true, parameters);
  }

  Scope withoutAliases() {
    return new Scope(entries, byName, null, beatsAlias, parameters);
  }

  void add(Entry entry) {
    entries.add(entry);
    byName.computeIfAbsent(Syntax.lower(entry.name()), name -> new ArrayList<>(1)).add(entry);
  }

  List<Entry> entries() {
    return entries;
  }

  /** Finds a dotted name, given in lower case. */
  @Nullable Match find(List<String> parts) {
    Expr parameter = parameters.get(parts.get(0));
    if (parameter != null) {
      return new Match(parameter, 1);
    }
    for (int length = parts.size(); length > 1; length--) {
      List<Entry> found = candidates(parts.subList(0, length));
      if (!found.isEmpty()) {
        return new Match(only(found), length);
      }
    }
    List<Entry> found = candidates(parts.subList(0, 1));
    if (aliases != null && found.stream().noneMatch(entry -> beatsAlias.test(entry.value()))) {
      Match alias = aliases.find(parts.subList(0, 1));
      if (alias != null) {
        return alias;
      }
    }
    return found.isEmpty() ? null : new Match(only(found), 1);
  }

  /** What {@code *} or {@code table.*} stands for. */
  List<Entry> all(List<String> table) {
    return entries.stream()
        .filter(entry -> entry.isIn(table) && !InputFiles.isFileName(entry))
        .toList();
  }

  ForagerException notFound(List<String> typed) {
    List<String> names = new ArrayList<>();
    for (Entry entry : entries) {
      names.add(typed.size() > 1 ? spell(entry) : entry.name());
    }
    if (aliases != null) {
      aliases.entries.forEach(entry -> names.add(entry.name()));
    }
    String name = String.join(".", typed);
    return new ForagerException(
        ErrorCode.COLUMN_NOT_FOUND,
        "Column " + name + " does not exist" + Suggestions.nearest(name, names));
  }

  private List<Entry> candidates(List<String> parts) {
    List<String> table = parts.subList(0, parts.size() - 1);
    List<Entry> found = new ArrayList<>(1);
    for (Entry entry : byName.getOrDefault(parts.get(parts.size() - 1), List.of())) {
      if (entry.isIn(table)) {
        found.add(entry);
      }
    }
    return found;
  }

  private static Expr only(List<Entry> found) {
    Entry first = found.get(0);
    for (Entry other : found.subList(1, found.size())) {
      if (!other.value().equals(first.value())) {
        throw new ForagerException(
            ErrorCode.AMBIGUOUS_NAME,
            "Column %s is ambiguous: it could be %s or %s"
                .formatted(first.name(), spell(first), spell(other)));
      }
    }
    return first.value();
  }

  private static String spell(Entry entry) {
    List<String> table = entry.qualifier();
    return table.isEmpty() ? entry.name() : table.get(table.size() - 1) + "." + entry.name();
  }
}
