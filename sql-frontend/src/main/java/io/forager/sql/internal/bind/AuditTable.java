package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.access.AuditRecord;
import io.forager.catalog.access.Governance;
import io.forager.catalog.access.Securable;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.syntax.Syntax;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code system.access.audit}. Conditions on {@code event_time} narrow what is fetched. */
final class AuditTable {
  private static final List<Field> FIELDS =
      List.of(
          new Field("event_time", DataType.TIMESTAMP),
          new Field("principal", DataType.STRING),
          new Field("authenticated", DataType.BOOLEAN),
          new Field("action", DataType.STRING),
          new Field("object_type", DataType.STRING),
          new Field("object_name", DataType.STRING),
          new Field("outcome", DataType.STRING),
          new Field("detail", DataType.STRING),
          new Field("occurrences", DataType.BIGINT));

  private final Governance governance;
  private final ZoneId zone;
  private final List<Expr.Column> columns;

  private AuditTable(Context context) {
    this.governance = context.catalog().governance();
    this.zone = context.compilation().session().variables().zone();
    this.columns =
        FIELDS.stream().map(field -> context.columns().create(field.name(), field.type())).toList();
  }

  static boolean isNamed(List<String> parts) {
    return parts.stream().map(Syntax::lower).toList().equals(Securable.AUDIT_LOG.name());
  }

  static BoundQuery bind(Context context) {
    AuditTable table = new AuditTable(context);
    return new BoundQuery(
        new Node.Metadata(table.columns, table::read),
        table.columns,
        FIELDS.stream().map(Field::name).toList());
  }

  private List<List<@Nullable Object>> read(List<Expr> conditions) {
    long from = 0;
    long to = Long.MAX_VALUE;
    Expr time = columns.get(0);
    for (Expr condition : conditions) {
      if (condition instanceof Expr.Compare compare
          && (compare.left().equals(time) || compare.right().equals(time))) {
        boolean timeFirst = compare.left().equals(time);
        Comparison comparison = timeFirst ? compare.comparison() : compare.comparison().flip();
        if ((timeFirst ? compare.right() : compare.left()) instanceof Expr.Literal literal
            && literal.value() instanceof LocalDateTime bound) {
          LongSummaryStatistics millis = readings(bound);
          from = comparison.holds(-1) ? from : Math.max(from, millis.getMin());
          to = comparison.holds(1) ? to : Math.min(to, millis.getMax());
        }
      }
    }
    return governance.audit(from, to).stream().map(this::row).toList();
  }

  /** The instants that a wall-clock time may stand for, which are two when the clocks change. */
  private LongSummaryStatistics readings(LocalDateTime time) {
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    return (change == null
            ? Stream.of(zone.getRules().getOffset(time))
            : Stream.of(change.getOffsetBefore(), change.getOffsetAfter()))
        .mapToLong(offset -> time.toInstant(offset).toEpochMilli())
        .summaryStatistics();
  }

  private List<@Nullable Object> row(AuditRecord record) {
    return Arrays.asList(
        LocalDateTime.ofInstant(Instant.ofEpochMilli(record.millis()), zone),
        record.principal(),
        record.authenticated(),
        record.action(),
        record.objectType(),
        record.objectName(),
        record.allowed() ? "ALLOWED" : "DENIED",
        record.detail(),
        record.occurrences());
  }
}
