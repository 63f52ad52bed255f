package io.forager.spark.internal.catalog;

import io.forager.spark.internal.Connection;
import io.forager.spark.internal.SparkTypes;
import io.forager.spark.internal.read.ForagerScanBuilder;
import io.forager.spark.internal.read.Source;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The files at a path or glob, named as in {@code SELECT * FROM parquet.`/data/events`}. */
public record ForagerPath(Connection connection, Source.OfPath path) implements SupportsRead {
  private static final Set<String> FORMATS = Set.of("parquet", "orc", "csv", "json", "avro");

  public static Optional<ForagerPath> named(Connection connection, Identifier name) {
    String format = String.join(".", name.namespace()).toLowerCase(Locale.ROOT);
    return FORMATS.contains(format) && !name.name().matches("\\w+")
        ? Optional.of(new ForagerPath(connection, new Source.OfPath(format, name.name())))
        : Optional.empty();
  }

  @Override
  public String name() {
    return path.location();
  }

  @Override
  public StructType schema() {
    return SparkTypes.toSpark(connection.inStatement(path::open).columns());
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new ForagerScanBuilder(connection, path);
  }
}
