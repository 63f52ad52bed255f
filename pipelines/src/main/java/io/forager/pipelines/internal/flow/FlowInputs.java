package io.forager.pipelines.internal.flow;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.SessionIdentity;
import io.forager.catalog.internal.commit.Written;
import io.forager.catalog.internal.policy.Policies;
import io.forager.catalog.pipeline.Dataset;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.plan.TableSource;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.FileSplit;
import io.forager.scan.internal.table.PathFiles;
import io.forager.scan.internal.table.PathTable;
import io.forager.sql.internal.session.Inputs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes what a dataset's query reads as it is bound, and narrows that to what is new. */
public final class FlowInputs implements Inputs {
  /** Why the query is being bound. */
  enum Pass {
    PLAN,
    SURVEY,
    RUN
  }

  private record Listing(PathTable.Request request, Catalog rights) {}

  private final Workplace workplace;
  private final Siblings siblings;
  private final Streams streams;
  private final Map<Listing, PathFiles> listings = new HashMap<>();
  private final Set<TableName> tablesRead = new LinkedHashSet<>();
  private final Set<String> pathsRead = new LinkedHashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<FileSource> sources = new ArrayList<>();
  private final List<String> definitions = new ArrayList<>();
  private final Map<String, List<FileSplit>> narrowed = new HashMap<>();
  private Pass pass = Pass.PLAN;
  private boolean varies;

  FlowInputs(Workplace workplace, Siblings siblings, Streams streams) {
    this.workplace = workplace;
    this.siblings = siblings;
    this.streams = streams;
  }

  /** For checking one of a pipeline's temporary views. */
  public static Inputs ofView(Workplace workplace, Siblings siblings) {
    return new FlowInputs(workplace, siblings, new Streams(Checkpoint.NONE));
  }

  void begin(Pass next) {
    pass = next;
    sources.clear();
    definitions.clear();
    streams.uses().clear();
    varies = false;
  }

  @Override
  public TableName resolve(TableName name) {
    return siblings.resolve(name);
  }

  @Override
  public @Nullable TableSource standIn(TableName name, boolean stream) {
    Flow flow = pass == Pass.PLAN ? siblings.planned(name) : null;
    if (flow == null) {
      return null;
    }
    tablesRead.add(flow.name());
    return new StandIn(
        stream ? streams.use(flow.name(), flow.kind()) : name.toString(), flow.columns());
  }

  @Override
  public FileSource table(Table table, FileSource files, boolean stream) {
    if (Policies.protect(table)) {
      warnings.add(
          "The input %s has a row filter or column mask. This dataset stores its rows as %s sees them, filtered and masked"
              .formatted(table.name(), workplace.catalog().permissions().identity().name()));
    }
    if (!stream) {
      return whole(files);
    }
    String name = streams.use(table.name(), Dataset.Kind.of(table));
    return pass == Pass.PLAN
        ? files.narrowed(name, List.of())
        : streams.ofTable(name, table.name(), files);
  }

  @Override
  public FileSource path(Query query, Catalog rights, PathTable.Request request, boolean stream) {
    if (!request.location().matches("(?s)(/|[A-Za-z][\\w+.-]*:).*")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "A refresh may run in any working folder, so '"
              + request.location()
              + "' must be an absolute path");
    }
    pathsRead.add(request.location());
    PathFiles files =
        listings.computeIfAbsent(
            new Listing(request, rights),
            key -> PathTable.list(query.context(), rights.permissions(), request));
    return stream ? streams.ofPath(request, files) : whole(files.all());
  }

  private FileSource whole(FileSource files) {
    sources.add(files);
    List<FileSplit> some = narrowed.get(files.name());
    return some == null ? files : files.narrowed(files.name(), some);
  }

  @Override
  public void uses(Object definition) {
    if (definition instanceof Table table) {
      boolean isTemporary = workplace.session().temporaryViews().containsValue(table);
      if (pass == Pass.PLAN && !isTemporary) {
        tablesRead.add(table.name());
      }
      Map<String, String> parameters = new TreeMap<>(table.parameters());
      parameters
          .keySet()
          .removeIf(key -> Written.isStatistic(key) || key.equals("transient_lastDdlTime"));
      definitions.add(
          Arrays.asList(
                  table.name(), table.layout(), table.partitionKeys(), table.view(), parameters)
              .toString());
    } else {
      definitions.add(definition.toString());
    }
  }

  @Override
  public void varies() {
    varies = true;
  }

  @Override
  public @Nullable String parameter(String name) {
    String value = workplace.parameter(name);
    definitions.add(name + "=" + value);
    return value;
  }

  /** From now on, a source that the query reads once gives only these files. */
  void narrow(FileSource source, List<FileSplit> files) {
    narrowed.put(source.name(), files);
  }

  Siblings siblings() {
    return siblings;
  }

  boolean isNarrowed() {
    return !narrowed.isEmpty();
  }

  Streams streams() {
    return streams;
  }

  /** The sources that the last binding read whole, once for each use. */
  List<FileSource> sources() {
    return sources;
  }

  /** All else that the last binding's result depends on. */
  List<String> definitions() {
    SessionIdentity identity = workplace.catalog().permissions().identity();
    return Stream.concat(
            Stream.of(
                identity.name(),
                new TreeSet<>(identity.groups()).toString(),
                workplace.session().variables().zone().getId()),
            definitions.stream())
        .toList();
  }

  boolean mayVary() {
    return varies;
  }

  List<TableName> tablesRead() {
    return List.copyOf(tablesRead);
  }

  List<String> pathsRead() {
    return List.copyOf(pathsRead);
  }

  Set<String> warnings() {
    return warnings;
  }
}
