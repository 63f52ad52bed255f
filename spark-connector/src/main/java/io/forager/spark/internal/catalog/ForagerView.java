package io.forager.spark.internal.catalog;

import io.forager.catalog.Table;
import io.forager.spark.internal.Connection;
import io.forager.sql.internal.bind.ViewDefinition;
import io.forager.sql.internal.session.Variables;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownFilters;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.V1Scan;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A stored view, as a table whose rows are those of its query: Spark 3.5 takes no views from a
 * catalog. The query runs in a session of its own, with the reader's rights.
 */
public final class ForagerView implements SupportsRead {
  private final Connection connection;
  private final Map<String, String> options;
  private final ViewDefinition view;
  private @Nullable Dataset<Row> rows;

  public ForagerView(Connection connection, Map<String, String> options, Table table) {
    this.connection = connection;
    this.options = options;
    view = ViewDefinition.of(table);
  }

  private synchronized Dataset<Row> rows() {
    if (rows == null) {
      connection.catalog().permissions().read(view.name());
      SparkSession session = SparkSession.active().newSession();
      Namespaces.register(session, connection.catalog(), options);
      session.conf().set(Variables.ZONE, Connection.zone().getId());
      session.conf().set("spark.sql.ansi.enabled", !view.lenient());
      rows = query(session, view);
    }
    return rows;
  }

  /** A view's rows. It leaves the session in the view's database. */
  public static Dataset<Row> query(SparkSession session, ViewDefinition view) {
    session.sql("USE " + Spelling.of(view.database()));
    Dataset<Row> query = session.sql(view.text());
    List<String> names = List.of(query.columns());
    return query
        .toDF(IntStream.range(0, names.size()).mapToObj(i -> "c" + i).toArray(String[]::new))
        .select(
            view.positionsIn(names).stream()
                .map(i -> functions.col("c" + i))
                .toArray(Column[]::new))
        .toDF(view.columns().toArray(String[]::new));
  }

  @Override
  public String name() {
    return view.name().toString();
  }

  @Override
  public StructType schema() {
    return rows().schema();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap unused) {
    return new Narrowing(rows());
  }

  /** Hands comparisons and the choice of columns on to the query, so that its scans prune. */
  private static final class Narrowing
      implements SupportsPushDownFilters, SupportsPushDownRequiredColumns, V1Scan {
    private final List<Filter> pushed = new ArrayList<>();
    private Dataset<Row> rows;

    Narrowing(Dataset<Row> rows) {
      this.rows = rows;
    }

    @Override
    public Filter[] pushFilters(Filter[] filters) {
      for (Filter filter : filters) {
        Column condition = condition(filter);
        if (condition != null) {
          rows = rows.where(condition);
          pushed.add(filter);
        }
      }
      return filters;
    }

    private static @Nullable Column condition(Filter filter) {
      if (filter instanceof EqualTo test) {
        return functions.col(test.attribute()).equalTo(test.value());
      } else if (filter instanceof LessThan test) {
        return functions.col(test.attribute()).lt(test.value());
      } else if (filter instanceof LessThanOrEqual test) {
        return functions.col(test.attribute()).leq(test.value());
      } else if (filter instanceof GreaterThan test) {
        return functions.col(test.attribute()).gt(test.value());
      } else if (filter instanceof GreaterThanOrEqual test) {
        return functions.col(test.attribute()).geq(test.value());
      }
      return filter instanceof In test ? functions.col(test.attribute()).isin(test.values()) : null;
    }

    @Override
    public Filter[] pushedFilters() {
      return pushed.toArray(Filter[]::new);
    }

    @Override
    public void pruneColumns(StructType required) {
      rows =
          rows.select(
              Stream.of(required.fieldNames())
                  .map(name -> functions.col(Syntax.quoteName(name)))
                  .toArray(Column[]::new));
    }

    @Override
    public Scan build() {
      return this;
    }

    @Override
    public StructType readSchema() {
      return rows.schema();
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Spark's own signature.
    public <T extends BaseRelation & TableScan> T toV1TableScan(SQLContext context) {
      return (T) new Relation(context, rows);
    }
  }

  private static final class Relation extends BaseRelation implements TableScan {
    private final SQLContext context;
    private final Dataset<Row> rows;

    Relation(SQLContext context, Dataset<Row> rows) {
      this.context = context;
      this.rows = rows;
    }

    @Override
    public SQLContext sqlContext() {
      return context;
    }

    @Override
    public StructType schema() {
      return rows.schema();
    }

    @Override
    public boolean needConversion() {
      return false;
    }

    @Override
    @SuppressWarnings("unchecked") // With no conversion, Spark expects its internal rows.
    public RDD<Row> buildScan() {
      return (RDD<Row>) (RDD<?>) rows.queryExecution().toRdd();
    }
  }
}
