package io.forager.sql.internal.command;

import io.forager.catalog.Bucketing;
import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Owner;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.Location;
import io.forager.sql.internal.grammar.SqlParser.BucketsContext;
import io.forager.sql.internal.grammar.SqlParser.ColumnDefinitionContext;
import io.forager.sql.internal.grammar.SqlParser.CommentContext;
import io.forager.sql.internal.grammar.SqlParser.OwnerContext;
import io.forager.sql.internal.grammar.SqlParser.PropertiesContext;
import io.forager.sql.internal.grammar.SqlParser.PropertyContext;
import io.forager.sql.internal.grammar.SqlParser.PropertyKeyContext;
import io.forager.sql.internal.grammar.SqlParser.StringContext;
import io.forager.sql.internal.grammar.SqlParser.TypeContext;
import io.forager.sql.internal.grammar.SqlParser.WordContext;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.syntax.Suggestions;
import io.forager.sql.internal.syntax.Syntax;
import io.forager.sql.internal.syntax.Types;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Reads the clauses that several statements share. */
final class Clauses {
  static final String COMMENT = "comment";
  static final Set<ErrorCode> EXISTING = Set.of(ErrorCode.ALREADY_EXISTS);
  static final Set<ErrorCode> MISSING =
      Set.of(ErrorCode.TABLE_NOT_FOUND, ErrorCode.DATABASE_NOT_FOUND);

  private static final Pattern ABSOLUTE = Pattern.compile("/|[a-zA-Z][a-zA-Z0-9+.-]*:");

  private Clauses() {}

  /** Carries out IF EXISTS or IF NOT EXISTS. Trying is safe where looking first would race. */
  static void tolerating(boolean tolerant, Set<ErrorCode> codes, Runnable change) {
    try {
      change.run();
    } catch (ForagerException e) {
      if (!tolerant || !codes.contains(e.code())) {
        throw e;
      }
    }
  }

  static Map<String, String> properties(@Nullable PropertiesContext clause) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (PropertyContext property :
        clause == null ? List.<PropertyContext>of() : clause.property()) {
      String key = key(property.propertyKey());
      String value =
          property.STRING() != null ? Syntax.string(property.stop) : property.stop.getText();
      if (properties.put(key, value) != null) {
        throw Syntax.error(property, ErrorCode.INVALID_ARGUMENT, "'" + key + "' is set twice");
      }
    }
    return properties;
  }

  static Map<String, String> merge(Map<String, String> old, @Nullable PropertiesContext clause) {
    Map<String, String> merged = new LinkedHashMap<>(old);
    merged.putAll(properties(clause));
    return merged;
  }

  static String key(PropertyKeyContext key) {
    return key.STRING() != null
        ? Syntax.string(key.start)
        : String.join(".", Syntax.names(key.word()));
  }

  static @Nullable String comment(@Nullable CommentContext clause) {
    return clause == null ? null : Syntax.string(clause.string());
  }

  /** A location, with a relative one taken from the working folder. */
  static String location(StringContext clause) {
    return location(clause, Path.of("").toAbsolutePath().toString());
  }

  static String location(StringContext clause, String base) {
    return location(Syntax.string(clause), base, clause);
  }

  static String location(String path, String base, ParserRuleContext place) {
    if (path.isBlank()) {
      throw Syntax.error(place, ErrorCode.INVALID_ARGUMENT, "A location cannot be empty");
    }
    if (ABSOLUTE.matcher(path).lookingAt()) {
      return path;
    }
    return base.endsWith("/") ? base + path : base + "/" + path;
  }

  /**
   * A path that a statement reads or writes: with LOCAL, on this machine whatever the default is.
   */
  static String userPath(String path, boolean local, ParserRuleContext place) {
    String absolute = location(path, Path.of("").toAbsolutePath().toString(), place);
    if (local && !absolute.startsWith("/") && !Location.parse(absolute).isLocal()) {
      throw Syntax.error(
          place,
          ErrorCode.INVALID_ARGUMENT,
          "With LOCAL, " + path + " must be a path on this machine");
    }
    return local && absolute.startsWith("/") ? "file:" + absolute : absolute;
  }

  static Owner owner(OwnerContext owner) {
    return new Owner(
        Syntax.name(owner.word()),
        Owner.Kind.valueOf(owner.kind.getText().toUpperCase(Locale.ROOT)));
  }

  static Owner currentUser(SessionState session) {
    return Owner.user(session.catalog().permissions().identity().name());
  }

  static Column column(ColumnDefinitionContext column) {

    return column(column.word(), column.type(), column.comment());
  }

  static Column column(WordContext name, TypeContext type, @Nullable CommentContext comment) {
    return new Column(Syntax.lowerName(name), Types.of(type).toString(), comment(comment));
  }

  static int position(List<Column> columns, ParserRuleContext word) {
    List<String> names = columns.stream().map(column -> Syntax.lower(column.name())).toList();
    String name = Syntax.lowerName(word);
    if (!names.contains(name)) {
      throw Syntax.error(
          word,
          ErrorCode.COLUMN_NOT_FOUND,
          "Column " + name + " does not exist" + Suggestions.nearest(name, names));
    }
    return names.indexOf(name);
  }

  static void checkDistinct(TableName table, Stream<Column> columns) {
    Set<String> names = new HashSet<>();
    for (Column column : columns.toList()) {
      if (!names.add(Syntax.lower(column.name()))) {
        throw new ForagerException(
            ErrorCode.INVALID_OBJECT, table + " would have two columns called " + column.name());
      }
    }
  }

  static Bucketing bucketing(BucketsContext clause, List<Column> columns) {
    int count = Syntax.integer(clause.INTEGER().getSymbol());
    if (count == 0) {
      throw Syntax.error(clause, ErrorCode.INVALID_ARGUMENT, "A table needs at least one bucket");
    }
    return new Bucketing(
        count,
        clause.names().word().stream().map(word -> name(columns, word)).toList(),
        clause.sortedColumn().stream()
            .map(each -> new Bucketing.SortColumn(name(columns, each.word()), each.DESC() == null))
            .toList());
  }

  static String name(List<Column> columns, WordContext word) {
    return columns.get(position(columns, word)).name();
  }
}
