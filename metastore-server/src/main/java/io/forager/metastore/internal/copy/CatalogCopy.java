package io.forager.metastore.internal.copy;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Home.RunningServer;
import io.forager.metastore.internal.copy.CopyReport.Kind;
import io.forager.metastore.internal.operations.CatalogOperations;
import io.forager.shaded.hive.api.CreateCatalogRequest;
import io.forager.shaded.hive.api.GetCatalogRequest;
import io.forager.shaded.thrift.TException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes a target hold what a source holds. Every step compares the two and writes the difference,
 * so running it again both resumes and catches up. No step moves or deletes a file.
 */
public final class CatalogCopy {
  /** Seen from the home. */
  public enum Direction {
    IMPORT,
    EXPORT
  }

  private final Route route;
  private final Peer source;
  private final Peer target;
  private final CopyReport report;
  private final DatabaseCopy databases;

  private CatalogCopy(Route route) {
    this.route = route;
    source = route.source();
    target = route.target();
    report = route.report();
    databases = new DatabaseCopy(route);
  }

  /** Copies between the server that runs on {@code home} and the metastore at {@code otherUris}. */
  public static CopyReport run(
      Direction direction,
      Path home,
      RunningServer server,
      String otherUris,
      Settings settings,
      CopyProgress progress)
      throws IOException {
    boolean importing = direction == Direction.IMPORT;
    try (Peer theirs = new Peer(otherUris, settings, false);
        Peer ours =
            new Peer(
                server.uri(),
                new Settings(HomeSignIn.forCopying(server.token()).addTo(server.settings())),
                importing)) {
      if (ours.id().equals(theirs.id())) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT, otherUris + " serves this home's own catalog");
      }
      Ledger ledger = new Ledger(Home.privateSubfolder(home, "copies"), ours.id(), theirs.id());
      CopyReport report = new CopyReport();
      new CatalogCopy(
              new Route(
                  importing ? theirs : ours, importing ? ours : theirs, ledger, report, progress))
          .copyAll();
      return report;
    } catch (TException e) {
      throw new ForagerException(
          ErrorCode.METASTORE_ERROR,
          "The copy with " + otherUris + " stopped: " + e.getMessage() + ". Run it again to resume",
          e);
    }
  }

  private void copyAll() throws TException {
    List<DatabaseName> copied = new ArrayList<>();
    List<DatabaseName> dropped = new ArrayList<>();
    List<String> catalogs = new ArrayList<>(source.catalogs());
    if (!target.isImporting() && isUnused(CatalogOperations.MAIN)) {
      catalogs.remove(CatalogOperations.MAIN);
    }
    for (String catalog : catalogs) {
      if (report.attempt("Catalog " + catalog, () -> copyCatalog(catalog))) {
        List<DatabaseName> wanted = source.databases(catalog);
        wanted.stream()
            .filter(name -> report.attempt("Database " + name, () -> databases.copy(name)))
            .forEach(copied::add);
        List<DatabaseName> present = new ArrayList<>(target.databases(catalog));
        report.verify(Kind.DATABASES, wanted, present);
        present.removeAll(new HashSet<>(wanted));
        dropped.addAll(present);
      }
    }
    report.verify(Kind.CATALOGS, catalogs, target.catalogs());
    for (DatabaseName name : dropped) {
      dropTablesExcept(name, Set.of());
      report.attempt("Database " + name, () -> databases.dropIfCopied(name));
    }
    copyTables(copied);
    if (target.isImporting()) {
      LeftBehind.list(source, report.leftBehind());
    }
  }

  private boolean isUnused(String catalog) throws TException {
    DatabaseName first = new DatabaseName(catalog, "default");
    return List.of(first).containsAll(source.databases(catalog)) && source.tables(first).isEmpty();
  }

  private void copyCatalog(String name) throws TException {
    if (!target.catalogs().contains(name)) {
      var catalog = source.read(hive -> hive.get_catalog(new GetCatalogRequest(name))).getCatalog();
      CreateCatalogRequest request = new CreateCatalogRequest();
      request.setCatalog(catalog);
      target.write(hive -> hive.create_catalog(request));
      report.added(Kind.CATALOGS, 1);
    }
  }

  private void copyTables(List<DatabaseName> databaseNames) throws TException {
    List<TableName> wanted = new ArrayList<>();
    for (DatabaseName database : databaseNames) {
      List<TableName> names = source.tables(database);
      dropTablesExcept(database, new HashSet<>(names));
      wanted.addAll(names);
    }
    ConstraintCopy constraints = new ConstraintCopy(route);
    TableCopy tables = new TableCopy(route, constraints);
    Set<TableName> expected = new HashSet<>(wanted);
    Set<TableName> failed = new HashSet<>();
    for (int done = 0; done < wanted.size(); done++) {
      TableName name = wanted.get(done);
      route.progress().onTable(name, done, wanted.size());
      CopyReport.Step step =
          () -> {
            if (!tables.copy(name)) {
              expected.remove(name);
            }
          };
      if (!report.attempt("Table " + name, step)) {
        failed.add(name);
      }
    }
    constraints.apply();
    List<TableName> present = new ArrayList<>();
    for (DatabaseName database : databaseNames) {
      present.addAll(target.tables(database));
    }
    present.removeAll(failed);
    report.verify(Kind.TABLES, expected, present);
  }

  private void dropTablesExcept(DatabaseName database, Set<TableName> kept) throws TException {
    for (TableName name : target.tables(database)) {
      if (!kept.contains(name) && route.ledger().contains(Ledger.key(name))) {
        report.attempt(
            "Table " + name,
            () -> {
              target.write(hive -> hive.drop_table(ToHive.name(database), name.name(), false));
              route.ledger().remove(Ledger.key(name));
              report.removed(Kind.TABLES, 1);
            });
      }
    }
  }
}
