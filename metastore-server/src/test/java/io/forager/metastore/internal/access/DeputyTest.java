package io.forager.metastore.internal.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Catalog;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Layout;
import io.forager.catalog.Owner;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.access.ExternalLocation;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.model.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The server lends no one its own access to files, and a claimed name no one an owner's rights. */
class DeputyTest extends HomeFixture {
  @Test
  void theServerReadsOnlyWarehouseTablesAndGrantedLocations() {
    Catalog deputy = deputy("remote");
    Path outside = folder.resolve("outside");
    Table stray = external("hive", "stray", outside);
    Table inside = external("hive", "inside", home.resolve("warehouse/inside"));
    admin.createTable(stray);
    deputy.createTable(inside);

    read(deputy, inside);
    denied("READ FILES", () -> read(deputy, stray));
    denied("READ FILES", () -> deputy.createTable(external("hive", "own", outside)));
    denied(
        "READ FILES",
        () ->
            deputy.addPartitions(
                inside.name(),
                List.of(Partition.of(inside, List.of("a")).withLocation(outside.toString())),
                false));
    denied("READ FILES", () -> deputy.permissions().usePaths(List.of(inside.location()), false));
    denied(
        "READ FILES",
        () ->
            deputy.permissions().useTableFiles(inside.name(), List.of(outside.toString()), false));

    grant(location("outside", outside), "remote", Privilege.READ_FILES);
    read(deputy, stray);
    deputy.permissions().usePaths(List.of(outside + "/part"), false);
    denied("WRITE FILES", () -> deputy.permissions().usePaths(List.of(outside + "/part"), true));
    denied(
        "READ FILES", () -> deputy.permissions().usePaths(List.of(outside + "/../other"), false));
    denied("READ FILES", () -> deputy.permissions().usePaths(List.of(outside + "-2"), false));
  }

  @Test
  void anOwnersGrantServesOnlyTheFoldersThatTheOwnerChose() {
    Path landing = folder.resolve("landing");
    Catalog owner = catalog(user("loader"));
    Catalog reader = deputy("reader");
    grant(location("landing", landing), "loader", Privilege.READ_FILES);
    Table table = external("hive", "landed", landing.resolve("public"));
    owner.createTable(table);
    read(reader, table);
    denied(
        "READ FILES",
        () ->
            reader.permissions().useTableFiles(table.name(), List.of(landing + "/private"), false));

    Table moved = table.withLocation(landing + "/private");
    catalog(Caller.named("loader")).alterTable(table.name(), moved, false);
    assertThat(admin.governance().owner(Securable.table(table.name()))).isNull();
    denied("READ FILES", () -> read(reader, moved));
  }

  @Test
  void aTableCannotBeHandedToAnOwnerWithMoreAccessToItsFiles() {
    Path vault = folder.resolve("vault");
    Catalog giver = catalog(user("giver"));
    Table table = external("main", "gift", vault);
    giver.createTable(table);
    location("vault", vault);
    denied(
        "READ FILES",
        () -> giver.governance().setOwner(Securable.table(table.name()), Principal.ADMIN));
  }

  @Test
  void linksLeadNowhereThatAPathCouldNot() throws IOException {
    Path secret = folder.resolve("secret");
    admin.createTable(external("main", "secret", secret));
    Path link = Files.createSymbolicLink(folder.resolve("link"), secret);
    Path toHome = Files.createSymbolicLink(folder.resolve("shortcut"), home.resolve("metastore"));
    Catalog guest = catalog(Caller.named("admin"));
    denied(
        "governed table", () -> guest.createTable(external("hive", "linked", link.resolve("k=a"))));
    denied("governed table", () -> guest.permissions().usePaths(List.of(link.toString()), false));
    denied(
        "metastore's own files",
        () -> guest.permissions().usePaths(List.of(toHome + "/catalog.db"), false));
  }

  @Test
  void aViewLendsItsOwnersRightsOnlyToATrustedReader() {
    Caller reader = user("viewer");
    Table view =
        new Table(
            new DatabaseName("main", "default").table("shown"),
            Table.Kind.VIRTUAL_VIEW,
            Layout.of(List.of(), StorageFormat.NONE),
            null,
            List.of(),
            Map.of(),
            Owner.user("viewer"),
            0,
            new Table.ViewText("SELECT 1", "SELECT 1"));
    admin.createTable(view);
    grant(Securable.table(view.name()), "viewer", Privilege.SELECT);
    assertThat(admin.table(view.name()).owner()).isEqualTo(Owner.user(Principal.ADMIN));
    assertThat(catalog(reader).permissions().read(view.name()).definer())
        .isEqualTo(Principal.ADMIN);

    Catalog remote = catalog(reader.as(Caller.Standing.REMOTE));
    assertThat(remote.permissions().read(view.name()).definer()).isNull();
    denied("remote reader", () -> remote.withRightsOf(Principal.ADMIN));
  }

  private Catalog deputy(String name) {
    return catalog(user(name).as(Caller.Standing.DEPUTY));
  }

  private Securable location(String name, Path path) {
    admin.governance().createLocation(new ExternalLocation(name, path.toString(), null));
    return Securable.named(Securable.Kind.EXTERNAL_LOCATION, name);
  }

  private void grant(Securable on, String principal, Privilege privilege) {
    admin.governance().grant(List.of(new Grant(principal, privilege, on)));
  }

  private static void read(Catalog catalog, Table table) {
    catalog.permissions().useTableFiles(table.name(), List.of(table.location()), false);
  }

  private static void denied(String message, Runnable call) {
    assertFails(ErrorCode.PERMISSION_DENIED, message, call);
  }
}
