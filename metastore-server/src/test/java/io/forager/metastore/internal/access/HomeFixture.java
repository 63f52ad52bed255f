package io.forager.metastore.internal.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.model.Caller;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A home for one class of tests, with the catalogs of its principals. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class HomeFixture {
  Path folder;
  Path home;
  Metastore metastore;
  Catalog admin;

  @BeforeAll
  void open(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    home = Home.prepare(folder.resolve("home"));
    metastore = Metastore.open(home, Home.settings(home, Map.of()));
    admin = Catalogs.embedded(home, Map.of());
  }

  @AfterAll
  void close() {
    admin.close();
    metastore.close();
  }

  /** Makes a user, who may use catalog {@code main} and make tables in its default schema. */
  Caller user(String name) {
    admin.principals().create(Principal.Kind.USER, name, null);
    admin
        .governance()
        .grant(
            Stream.of(Privilege.USE_CATALOG, Privilege.USE_SCHEMA, Privilege.CREATE_TABLE)
                .map(privilege -> new Grant(name, privilege, Securable.catalog("main")))
                .toList());
    return metastore.authenticator().inHome(name);
  }

  Catalog catalog(Caller caller) {
    return metastore.catalogFor(caller);
  }

  static Table external(String catalog, String name, Path location) {
    return Table.external(
        new DatabaseName(catalog, "default").table(name),
        Layout.of(List.of(Column.of("id", DataType.INT)), StorageFormat.PARQUET),
        List.of(Column.of("k", DataType.STRING)),
        location.toString());
  }

  static void assertFails(ErrorCode code, String message, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            ForagerException.class, failure -> assertThat(failure.code()).isEqualTo(code))
        .hasMessageContaining(message);
  }
}
