package io.forager.catalog.pipeline;

import io.forager.catalog.DatabaseName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline's editor sets.
 *
 * @param catalog with {@code schema}, where names are looked up and datasets go; null for {@code
 *     hive}
 * @param schema null for {@code default}
 * @param configuration what {@code ${key}} and {@code :key} stand for in the sources
 * @param continuous whether an update keeps running, and takes new input as it comes
 */
public record PipelineSpec(
    String name,
    @Nullable String catalog,
    @Nullable String schema,
    List<Library> libraries,
    Map<String, String> configuration,
    boolean continuous,
    boolean development,
    @Nullable Schedule schedule) {
  /** Set to false in the configuration, it shows the logs to all who may view the pipeline. */
  public static final String RESTRICTED_LOGS = "spark.databricks.acl.needAdminPermissionToViewLogs";

  /** One or more of the {@link SourceFiles}. */
  public record Library(Kind kind, String path) {
    /** A glob's path is a file, a folder, or a pattern with {@code *} and {@code **}. */
    public enum Kind {
      FILE,
      NOTEBOOK,
      GLOB
    }

    public static Library file(String path) {
      return new Library(Kind.FILE, path);
    }
  }

  public PipelineSpec {
    libraries = List.copyOf(libraries);
    configuration = Collections.unmodifiableMap(new TreeMap<>(configuration));
  }

  /** A pipeline that is updated only when someone asks. */
  public static PipelineSpec of(String name, DatabaseName target, List<Library> libraries) {
    return new PipelineSpec(
        name, target.catalog(), target.name(), libraries, Map.of(), false, false, null);
  }

  public DatabaseName target() {
    return new DatabaseName(
        catalog == null || catalog.equalsIgnoreCase("hive_metastore")
            ? DatabaseName.DEFAULT_CATALOG
            : catalog,
        schema == null ? DatabaseName.DEFAULT.name() : schema);
  }

  public PipelineSpec withName(String changed) {
    return new PipelineSpec(
        changed, catalog, schema, libraries, configuration, continuous, development, schedule);
  }

  public PipelineSpec withConfiguration(Map<String, String> changed) {
    return new PipelineSpec(
        name, catalog, schema, libraries, changed, continuous, development, schedule);
  }

  public PipelineSpec withTrigger(boolean isContinuous, @Nullable Schedule changed) {
    return new PipelineSpec(
        name, catalog, schema, libraries, configuration, isContinuous, development, changed);
  }
}
