package io.forager.sql.internal.bind;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.ReadAccess;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.policy.Policies;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.plan.TableSource;
import io.forager.scan.internal.table.PathTable;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.grammar.SqlParser.ReadFilesContext;
import io.forager.sql.internal.grammar.SqlParser.RemoteSourceContext;
import io.forager.sql.internal.grammar.SqlParser.StreamSourceContext;
import io.forager.sql.internal.optimize.GuardedRows;
import io.forager.sql.internal.remote.ForeignCatalog;
import io.forager.sql.internal.remote.RemoteTable;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.Inputs;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a name in FROM means: a WITH query, a view, a table or a path. */
final class Tables {
  private static final int MAX_VIEW_DEPTH = 100;
  private static final Set<String> PATH_FORMATS = Set.of("parquet", "orc", "csv", "json", "avro");

  /** Rows, the name that qualifies their columns, and the catalog's table if there is one. */
  record Found(BoundQuery rows, List<String> qualifier, @Nullable Table table) {
    Found(BoundQuery rows, List<String> qualifier) {
      this(rows, qualifier, null);
    }
  }

  private final Context context;
  private final Compilation compilation;

  Tables(Context context) {
    this.context = context;
    this.compilation = context.compilation();
  }

  Found bind(QualifiedNameContext name) {
    return Syntax.at(name.start, () -> find(name, false));
  }

  /** What is new in a table or folder. */
  Found stream(StreamSourceContext source) {
    return source.readFiles() != null
        ? files(source.readFiles(), true)
        : Syntax.at(source.qualifiedName().start, () -> find(source.qualifiedName(), true));
  }

  Found files(ReadFilesContext call, boolean stream) {
    return Syntax.at(call.start, () -> path(ReadFiles.request(context, call), stream));
  }

  Found remote(RemoteSourceContext call) {
    compilation.inputs().varies();
    return new Found(
        scan(Syntax.at(call.start, () -> RemoteQuery.source(context, call))), List.of());
  }

  private Found path(PathTable.Request request, boolean stream) {
    return new Found(
        scan(compilation.inputs().path(compilation.query(), context.catalog(), request, stream)),
        List.of());
  }

  private Found find(QualifiedNameContext name, boolean stream) {
    List<String> parts = Syntax.parts(name);
    String first = Syntax.lower(parts.get(0));
    NamedQuery named = parts.size() == 1 ? context.namedQuery(first) : null;
    if (named != null) {
      refuseStream(stream, first, "a WITH query");
      return new Found(named.use(context), List.of(first));
    }
    if (parts.size() == 2 && PATH_FORMATS.contains(first) && isPath(first, parts.get(1))) {
      return path(PathTable.Request.of(first, parts.get(1)), stream);
    }
    if (parts.size() > 1 && parts.get(parts.size() - 2).equalsIgnoreCase(InformationSchema.NAME)) {
      TableName table = SessionState.tableName(name, context.database());
      refuseStream(stream, table, "a view");
      compilation.inputs().varies();
      return new Found(
          InformationSchema.bind(context, table), List.of(InformationSchema.NAME, table.name()));
    }
    if (AuditTable.isNamed(parts)) {
      refuseStream(stream, Syntax.text(name), "a view");
      compilation.inputs().varies();
      return new Found(AuditTable.bind(context), Securable.AUDIT_LOG.name());
    }
    return fromCatalog(name, stream);
  }

  private Found fromCatalog(QualifiedNameContext name, boolean stream) {
    Inputs inputs = compilation.inputs();
    TableName written = SessionState.tableName(name, context.database());
    TableName meant = context.inStoredView() ? written : inputs.resolve(written);
    List<String> qualifier =
        List.of(written.database().catalog(), written.database().name(), written.name());
    Table temporary = context.inStoredView() ? null : compilation.session().temporaryView(name);
    TableSource standIn = temporary == null ? inputs.standIn(meant, stream) : null;
    if (standIn != null) {
      return new Found(scan(standIn), qualifier);
    }
    Catalog catalog = context.catalog();
    ForeignCatalog foreign =
        temporary == null ? ForeignCatalog.find(catalog, meant.database().catalog()) : null;
    if (foreign != null) {
      if (stream) {
        throw new ForagerException(
            ErrorCode.UNSUPPORTED,
            "Cannot stream from "
                + written
                + ", which is in another database. Read it in a materialized view");
      }
      RemoteTable remote = foreign.table(meant);
      context.tablesRead().accept(name, ForeignCatalog.definition(meant, remote));
      inputs.varies();
      return new Found(scan(remote), qualifier);
    }
    ReadAccess access =
        temporary != null
            ? ReadAccess.EVERYTHING
            : SessionState.suggesting(catalog, meant, catalog.permissions()::read);
    Table table =
        temporary != null
            ? temporary
            : Objects.requireNonNullElseGet(
                access.view(), () -> SessionState.table(catalog, meant));
    context.tablesRead().accept(name, table);
    inputs.uses(table);
    if (table.kind() == Table.Kind.VIRTUAL_VIEW) {
      refuseStream(stream, written, "a view");
      return new Found(view(table, temporary != null, access.definer()), qualifier, table);
    }
    boolean isProtected = Policies.protect(table);
    TableSource stored =
        inputs.table(
            table,
            compilation.query().table(catalog, isProtected ? Policies.NONE.on(table) : table),
            stream);
    return new Found(
        scan(isProtected ? PolicyBinder.source(context, table, stored) : stored), qualifier, table);
  }

  private static void refuseStream(boolean stream, Object name, String kind) {
    if (stream) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "Cannot stream from "
              + name
              + ", which is "
              + kind
              + ". Stream from the table that it reads");
    }
  }

  /** A database may be called as a format is, and then keeps its plainly named tables. */
  private boolean isPath(String format, String name) {
    return !name.matches("\\w+")
        || !compilation
            .session()
            .catalog()
            .databaseNames(context.database().catalog())
            .contains(format);
  }

  private BoundQuery scan(TableSource source) {
    List<Column> columns = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Field field : source.columns()) {
      columns.add(context.columns().create(field.name(), field.type()));
      names.add(field.name());
    }
    return new BoundQuery(new Node.Scan(source, columns, List.of()), columns, names);
  }

  private BoundQuery view(Table table, boolean temporary, @Nullable String definer) {
    int depth = 0;
    for (Context.View open = context.view(); open != null; open = open.parent()) {
      if (open.definition().name().equals(table.name()) && open.temporary() == temporary) {
        throw new ForagerException(
            ErrorCode.INVALID_OBJECT, "View " + table.name() + " is defined in terms of itself");
      }
      if (++depth == MAX_VIEW_DEPTH) {
        throw new ForagerException(
            ErrorCode.LIMIT_EXCEEDED, "Views nest at most " + MAX_VIEW_DEPTH + " levels deep");
      }
    }
    compilation.countExpansion();
    ViewDefinition view = ViewDefinition.of(table);
    Context inner =
        new Context(
            compilation,
            new Context.View(view, temporary, definer, context.view()),
            null,
            null,
            context.tablesRead());
    if (!context.isAnother(definer)) {
      return bind(inner, view);
    }
    // Its conditions may hide rows that the reader has no other way to.
    String name = table.name().toString();
    BoundQuery rows = compilation.privately(name, () -> bind(inner, view));
    return scan(
        new GuardedRows(name, new Object(), rows.fields(), rows.relation(), null, context.exprs()));
  }

  private static BoundQuery bind(Context inner, ViewDefinition view) {
    BoundQuery rows = QueryBinder.bind(inner, Parsing.query(view.text(), "view " + view.name()));
    List<Column> columns =
        view.positionsIn(rows.names()).stream().map(rows.columns()::get).toList();
    return new BoundQuery(rows.node(), columns, view.columns());
  }
}
