package io.forager.sql.internal.command;

import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.Location;
import io.forager.sql.internal.grammar.SqlParser.DelimitedClauseContext;
import io.forager.sql.internal.grammar.SqlParser.OptionsClauseContext;
import io.forager.sql.internal.grammar.SqlParser.PropertiesClauseContext;
import io.forager.sql.internal.grammar.SqlParser.SerdeClauseContext;
import io.forager.sql.internal.grammar.SqlParser.StoredAsClauseContext;
import io.forager.sql.internal.grammar.SqlParser.StoredByClauseContext;
import io.forager.sql.internal.grammar.SqlParser.TableClauseContext;
import io.forager.sql.internal.grammar.SqlParser.UsingClauseContext;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** The clauses that say how a table's files, or a folder's, are stored. */
record TableClauses(ParserRuleContext statement, List<TableClauseContext> clauses) {
  TableClauses {
    Set<String> seen = new HashSet<>();
    for (TableClauseContext clause : clauses) {
      if (clause instanceof StoredByClauseContext) {
        throw Syntax.unsupported(clause, "A storage handler (STORED BY)");
      }
      if (!seen.add(Syntax.lower(clause.start.getText()))) {
        throw Syntax.error(clause, ErrorCode.SYNTAX_ERROR, "This clause is given twice");
      }
    }
    if (provider(clauses) != null && (seen.contains("row") || seen.contains("stored"))) {
      throw Syntax.error(
          statement, ErrorCode.SYNTAX_ERROR, "USING cannot go with ROW FORMAT or STORED AS");
    }
  }

  <T extends TableClauseContext> Optional<T> find(Class<T> kind) {
    return find(clauses, kind);
  }

  /** What USING names, unless that is Hive. */
  @Nullable String provider() {
    return provider(clauses);
  }

  Map<String, String> options() {
    return Clauses.properties(
        find(OptionsClauseContext.class).map(OptionsClauseContext::properties).orElse(null));
  }

  Map<String, String> properties() {
    return Clauses.properties(
        find(PropertiesClauseContext.class).map(PropertiesClauseContext::properties).orElse(null));
  }

  /**
   * Whether only Spark's own properties can describe the format: no SerDe of Hive's reads it so.
   */
  boolean needsSparkProperties() {
    return provider() != null && Set.of("csv", "json", "text").contains(provider());
  }

  StorageFormat format(StorageFormat fallback, @Nullable String location) {
    String provider = provider();
    if (provider == null) {
      return hiveFormat(fallback);
    }
    Map<String, String> options = options();
    options.remove("path");
    if (!needsSparkProperties()) {
      return Formats.named(find(UsingClauseContext.class).orElseThrow(), provider)
          .withSerdeParameters(options);
    }
    if (location != null) {
      options.put("path", location);
    }
    return Formats.SEQUENCE_FILE.withSerdeParameters(options);
  }

  /**
   * A table that would hold a folder's files. As in Hive, they are text unless a clause says
   * otherwise.
   */
  Table describeFiles(List<Field> fields, Location folder) {
    for (TableClauseContext clause : clauses) {
      if (!Set.of("using", "options", "row", "stored", "tblproperties")
          .contains(Syntax.lower(clause.start.getText()))) {
        throw Syntax.unsupported(clause, "In INSERT OVERWRITE DIRECTORY, this clause");
      }
    }
    TableName name = TableName.of("default", "directory");
    StorageFormat format = format(StorageFormat.TEXT, null);
    List<Column> columns =
        fields.stream().map(field -> Column.of(field.name(), field.type())).toList();
    if (provider() != null || !Objects.equals(format.serde(), StorageFormat.TEXT.serde())) {
      Clauses.checkDistinct(name, columns.stream());
    }
    Map<String, String> properties = properties();
    if (provider() != null) {
      properties.putAll(SparkTables.properties(provider(), columns, List.of()));
    }
    return Table.external(name, Layout.of(columns, format), List.of(), folder.toString())
        .withParameters(properties);
  }

  private StorageFormat hiveFormat(StorageFormat fallback) {
    if (!options().isEmpty()) {
      throw Syntax.unsupported(statement, "OPTIONS without USING and a file format");
    }
    Optional<SerdeClauseContext> serde = find(SerdeClauseContext.class);
    Optional<DelimitedClauseContext> delimited = find(DelimitedClauseContext.class);
    StorageFormat format =
        find(StoredAsClauseContext.class)
            .map(each -> Formats.of(each.fileFormat()))
            .orElse(serde.isPresent() || delimited.isPresent() ? StorageFormat.TEXT : fallback);
    if (serde.isPresent()) {
      return Formats.withSerde(format, Syntax.string(serde.get().string()))
          .withSerdeParameters(Clauses.properties(serde.get().properties()));
    }
    return delimited.map(Formats::delimiters).map(format::withSerdeParameters).orElse(format);
  }

  private static <T extends TableClauseContext> Optional<T> find(
      List<TableClauseContext> clauses, Class<T> kind) {
    return clauses.stream().filter(kind::isInstance).map(kind::cast).findFirst();
  }

  private static @Nullable String provider(List<TableClauseContext> clauses) {
    return find(clauses, UsingClauseContext.class)
        .map(using -> Syntax.lower(String.join(".", Syntax.parts(using.qualifiedName()))))
        .filter(name -> !name.equals("hive"))
        .orElse(null);
  }
}
