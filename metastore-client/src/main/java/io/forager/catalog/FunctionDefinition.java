package io.forager.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user-defined function of Hive or Spark. The metastore never loads its class. */
public record FunctionDefinition(
    DatabaseName database,
    String name,
    String className,
    @Nullable Owner owner,
    int createTime,
    List<Resource> resources) {
  /** The kind is JAR, FILE or ARCHIVE. */
  public record Resource(String kind, String uri) {}
}
