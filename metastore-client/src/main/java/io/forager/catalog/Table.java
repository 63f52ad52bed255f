package io.forager.catalog;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table or view.
 *
 * @param location its folder; null in a view, and in a new table lets the metastore pick
 * @param createTime seconds since the epoch, set by the metastore
 */
public record Table(
    TableName name,
    Kind kind,
    Layout layout,
    @Nullable String location,
    List<Column> partitionKeys,
    Map<String, String> parameters,
    @Nullable Owner owner,
    int createTime,
    @Nullable ViewText view,
    Details details)
    implements Serializable {

  /** What only Hive acts on. A changed table should keep it. */
  public record Details(int lastAccessTime, int retention, boolean rewriteEnabled)
      implements Serializable {
    public static final Details NONE = new Details(0, 0, false);
  }

  public Table {
    partitionKeys = List.copyOf(partitionKeys);
    parameters = Parameters.copyOf(parameters);
  }

  public Table(
      TableName name,
      Kind kind,
      Layout layout,
      @Nullable String location,
      List<Column> partitionKeys,
      Map<String, String> parameters,
      @Nullable Owner owner,
      int createTime,
      @Nullable ViewText view) {
    this(
        name,
        kind,
        layout,
        location,
        partitionKeys,
        parameters,
        owner,
        createTime,
        view,
        Details.NONE);
  }

  /** Hive's table types. */
  public enum Kind {
    MANAGED_TABLE,
    EXTERNAL_TABLE,
    VIRTUAL_VIEW,
    MATERIALIZED_VIEW
  }

  /** A view's query as it was typed, and with its names qualified. */
  public record ViewText(@Nullable String original, @Nullable String expanded)
      implements Serializable {}

  /** A table whose folder the metastore makes, and removes with it. */
  public static Table managed(TableName name, Layout layout, List<Column> partitionKeys) {
    return new Table(
        name, Kind.MANAGED_TABLE, layout, null, partitionKeys, Map.of(), null, 0, null);
  }

  /** A table over a folder that outlives it. */
  public static Table external(
      TableName name, Layout layout, List<Column> partitionKeys, String location) {
    return new Table(
        name,
        Kind.EXTERNAL_TABLE,
        layout,
        location,
        partitionKeys,
        Map.of("EXTERNAL", "TRUE"),
        null,
        0,
        null);
  }

  public Table withName(TableName changed) {
    return new Table(
        changed,
        kind,
        layout,
        location,
        partitionKeys,
        parameters,
        owner,
        createTime,
        view,
        details);
  }

  public Table withLayout(Layout changed) {
    return new Table(
        name, kind, changed, location, partitionKeys, parameters, owner, createTime, view, details);
  }

  public Table withLocation(@Nullable String changed) {
    return new Table(
        name, kind, layout, changed, partitionKeys, parameters, owner, createTime, view, details);
  }

  public Table withParameters(Map<String, String> changed) {
    return new Table(
        name, kind, layout, location, partitionKeys, changed, owner, createTime, view, details);
  }

  public Table withOwner(@Nullable Owner changed) {
    return new Table(
        name,
        kind,
        layout,
        location,
        partitionKeys,
        parameters,
        changed,
        createTime,
        view,
        details);
  }
}
