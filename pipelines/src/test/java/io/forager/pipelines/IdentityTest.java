package io.forager.pipelines;

import static io.forager.catalog.pipeline.PipelineGrant.Level.CAN_MANAGE;
import static io.forager.catalog.pipeline.PipelineGrant.Level.CAN_RUN;
import static io.forager.catalog.pipeline.PipelineGrant.Level.CAN_VIEW;
import static io.forager.catalog.pipeline.PipelineGrant.Level.IS_OWNER;
import static io.forager.pipelines.TestHome.assertDenied;
import static io.forager.pipelines.TestHome.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.pipeline.Lineage;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.PipelineSpec.Library;
import io.forager.catalog.pipeline.Pipelines.Saving;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.access.PipelineAccess;
import io.forager.metastore.internal.model.Caller;
import io.forager.pipelines.TestHome.User;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of who may do what with a pipeline, each as one who may and one who may not. */
class IdentityTest extends InSchemas {
  private static final String WHO = "CREATE MATERIALIZED VIEW who AS SELECT session_user() AS name";
  private static final PipelineEvent.Filter ALL = PipelineEvent.Filter.newest(null, 100);

  private User alice;
  private User bob;
  private User etl;
  private User workspaceAdmin;
  private String governed;

  @BeforeAll
  void addPrincipals() {
    admin.sql(
        """
        CREATE USER alice; CREATE USER bob; CREATE USER wanda; CREATE USER mona; CREATE SERVICE PRINCIPAL etl;
        CREATE GROUP team; ALTER GROUP team ADD USER bob;
        ALTER GROUP admins ADD USER wanda; ALTER GROUP metastore_admins ADD USER mona;
        GRANT USE ON SERVICE PRINCIPAL etl TO alice; GRANT MANAGE ON SERVICE PRINCIPAL etl TO bob;
        GRANT USE CATALOG ON CATALOG main TO users""");
    alice = home.as("alice");
    bob = home.as("bob");
    etl = home.as("etl");
    workspaceAdmin = home.as("wanda");
  }

  @BeforeEach
  void addGovernedSchema() {
    governed = schema.replace("hive", "main");
    admin.sql(
        "CREATE SCHEMA %1$s; GRANT USE SCHEMA ON SCHEMA %1$s TO users; USE %1$s"
            .formatted(governed));
    Stream.of(alice, bob, etl).forEach(user -> user.sql("USE " + governed));
  }

  private String asEtl(String target, String source) {
    return alice.pipelines.create(alice.spec(target, source), Saving.as("etl")).id();
  }

  private String audit() {
    return admin.sql("SELECT * FROM system.access.audit").toString();
  }

  @Test
  void eachLevelAllowsMoreThanTheLast() {
    String id = alice.create(schema, WHO);
    PipelineSpec renamed = alice.pipelines.get(id).spec().withName("renamed");
    assertThat(bob.pipelines.list()).noneMatch(pipeline -> pipeline.id().equals(id));
    assertDenied(() -> bob.pipelines.get(id), "CAN_VIEW");
    alice.pipelines.share(id, Map.of("team", CAN_VIEW), false);
    assertThat(bob.pipelines.list()).anyMatch(pipeline -> pipeline.id().equals(id));
    assertDenied(() -> bob.run(id), "CAN_RUN");
    assertDenied(() -> bob.pipelines.stop(id), "CAN_RUN");
    alice.pipelines.share(id, Map.of("bob", CAN_RUN), false);
    bob.run(id);
    bob.pipelines.stop(id);
    assertDenied(() -> bob.pipelines.edit(id, renamed, Saving.PLAIN, 0), "CAN_MANAGE");
    assertDenied(() -> bob.pipelines.share(id, Map.of("bob", CAN_MANAGE), false), "CAN_MANAGE");
    assertDenied(() -> bob.pipelines.delete(id, true), "CAN_MANAGE");
    workspaceAdmin.pipelines.share(id, Map.of("bob", CAN_MANAGE), true);
    assertThat(bob.pipelines.permissions(id))
        .extracting(grant -> grant.principal().name() + " " + grant.level())
        .containsExactly("alice IS_OWNER", "bob CAN_MANAGE", "admins CAN_MANAGE");
    long modified = bob.pipelines.get(id).modifiedMillis();
    bob.pipelines.edit(id, renamed, Saving.PLAIN, modified);
    assertFails(
        () -> bob.pipelines.edit(id, renamed, Saving.PLAIN, modified),
        ErrorCode.CONFLICT,
        "edited");
    assertDenied(() -> home.as("mona").pipelines.get(id), "CAN_VIEW");
    bob.pipelines.delete(id, true);
  }

  @Test
  void outputsAreTheRunAsIdentitysOwnEvenInTheOpenCatalog() {
    String id = asEtl(schema, WHO);
    alice.pipelines.share(id, Map.of("bob", CAN_MANAGE), false);
    bob.run(id);
    String query = "SELECT * FROM " + schema + ".who";
    assertThat(etl.sql(query)).containsExactly("etl");
    Stream.of(alice, bob, workspaceAdmin, admin)
        .forEach(user -> assertDenied(() -> user.sql(query), "SELECT"));
    String folder =
        etl.warehouse.catalog().table(alice.pipelines.datasets(id).get(0).name()).location();
    assertDenied(() -> bob.sql("SELECT * FROM read_files('" + folder + "')"), "governed table");
    etl.sql("GRANT SELECT ON MATERIALIZED VIEW " + schema + ".who TO bob");
    alice.run(id, UpdateRequest.all(true));
    assertThat(bob.sql(query)).containsExactly("etl");
  }

  @Test
  void anUpdateHasOnlyTheRunAsIdentitysPrivilegesEachTime() {
    admin.sql(
        "CREATE TABLE t AS SELECT 1 AS n; GRANT ALL PRIVILEGES ON SCHEMA "
            + governed
            + " TO alice");
    String id =
        asEtl(
            governed,
            "CREATE MATERIALIZED VIEW v AS TABLE t; CREATE STREAMING TABLE s AS SELECT * FROM STREAM t");
    List<String> needed =
        List.of(
            "SELECT ON TABLE t",
            "CREATE MATERIALIZED VIEW ON SCHEMA " + governed,
            "CREATE TABLE ON SCHEMA " + governed);
    needed.forEach(privilege -> admin.sql("GRANT " + privilege + " TO etl"));
    alice.run(id);
    assertThat(alice.sql("SELECT * FROM v")).as("by the grant on the schema").containsExactly("1");
    for (String privilege : needed) {
      admin.sql("REVOKE " + privilege + " FROM etl");
      assertDenied(
          () -> alice.run(id), "etl lacks " + privilege.substring(0, privilege.indexOf(" ON")));
      admin.sql("GRANT " + privilege + " TO etl");
    }
    admin
        .warehouse
        .catalog()
        .principals()
        .setActive(io.forager.catalog.access.Principal.Kind.SERVICE_PRINCIPAL, "etl", false);
    assertDenied(() -> alice.run(id), "etl is not active");
    admin
        .warehouse
        .catalog()
        .principals()
        .setActive(io.forager.catalog.access.Principal.Kind.SERVICE_PRINCIPAL, "etl", true);
    assertThat(alice.run(id)).contains("up to date");
  }

  @Test
  void aNewSchemaTakesCreateSchema() {
    String id = asEtl("main.fresh", WHO);
    assertDenied(() -> alice.run(id), "CREATE SCHEMA");
    admin.sql("GRANT CREATE SCHEMA ON CATALOG main TO etl");
    alice.run(id);
    assertThat(etl.sql("TABLE main.fresh.who")).containsExactly("etl");
  }

  @Test
  void whoMaySetRunAs(@TempDir Path other) {
    Saving dry = new Saving("bob", false, true);
    PipelineSpec spec = PipelineSpec.of("never made", DatabaseName.DEFAULT, List.of());
    assertThat(bob.pipelines.create(spec, dry).runAs().name()).isEqualTo("bob");
    assertThat(workspaceAdmin.pipelines.create(spec, dry).runAs().name()).isEqualTo("bob");
    assertDenied(() -> alice.pipelines.create(spec, dry), "workspace admin");
    assertDenied(() -> bob.pipelines.create(spec, Saving.as("etl")), "user role");
    assertDenied(() -> workspaceAdmin.pipelines.create(spec, Saving.as("etl")), "user role");
    assertFails(
        () -> admin.pipelines.create(spec, Saving.as("team")), ErrorCode.INVALID_ARGUMENT, "group");
    assertThat(admin.pipelines.list()).noneMatch(pipeline -> pipeline.spec().equals(spec));
    try (TestHome strict = new TestHome(other, Map.of(PipelineAccess.RESTRICT_ADMINS, "true"))) {
      strict.admin.sql("CREATE USER bob");
      assertDenied(() -> strict.admin.pipelines.create(spec, dry), PipelineAccess.RESTRICT_ADMINS);
    }
  }

  @Test
  void aManagerCannotEditWhatAnotherRuns() {
    String id = asEtl(schema, WHO);
    alice.pipelines.share(id, Map.of("bob", CAN_MANAGE), false);
    PipelineSpec spec = alice.pipelines.get(id).spec();
    for (PipelineSpec edit :
        List.of(
            spec.withConfiguration(Map.of("a", "b")),
            PipelineSpec.of(spec.name(), DatabaseName.DEFAULT, spec.libraries()),
            bob.spec(schema, "CREATE MATERIALIZED VIEW loot AS SELECT 1 AS n"))) {
      assertDenied(() -> bob.pipelines.edit(id, edit, Saving.PLAIN, 0), "service principal etl");
    }
    assertThat(audit()).contains("EDIT_PIPELINE", "bob may not decide what runs as");
    alice.pipelines.edit(id, spec.withConfiguration(Map.of("a", "b")), Saving.PLAIN, 0);
    alice.run(id);
    bob.pipelines.edit(id, spec, Saving.as("bob"), 0);
    assertThat(bob.sql("TABLE " + schema + ".who"))
        .as("the outputs follow run-as")
        .containsExactly("etl");
    assertDenied(() -> etl.sql("TABLE " + schema + ".who"), "SELECT");
    alice.run(id);
    assertThat(bob.sql("TABLE " + schema + ".who")).containsExactly("bob");
  }

  @Test
  void aChangedFileRunsOnlyIfItsWriterMayEditThePipeline() {
    alice.files.put("/Shared/team/a.sql", WHO, true);
    PipelineSpec spec =
        PipelineSpec.of(
            "shared",
            new DatabaseName("hive", schema.substring(5)),
            List.of(new Library(Library.Kind.GLOB, "/Workspace/Shared/team/*.sql")));
    String id = alice.pipelines.create(spec, Saving.as("etl")).id();
    alice.pipelines.share(id, Map.of("bob", CAN_MANAGE), false);
    bob.files.put("/Shared/team/a.sql", "CREATE MATERIALIZED VIEW loot AS SELECT 1 AS n", true);
    bob.files.put(
        "/Shared/team/b.sql", "CREATE MATERIALIZED VIEW more_loot AS SELECT 1 AS n", true);
    bob.pipelines.edit(id, spec.withName("saved by bob"), Saving.PLAIN, 0);
    alice.files.put("/Shared/team/c.sql", "CREATE MATERIALIZED VIEW added AS SELECT 1 AS n", true);
    alice.files.put("/Shared/team/deeper/d.sql", "not matched", true);
    bob.run(id);
    assertThat(bob.pipelines.datasets(id))
        .extracting(dataset -> dataset.name().name())
        .containsExactly("who", "added");
    assertThat(bob.events(id, null)).contains("bob changed /Shared/team/a.sql, but may not edit");
  }

  @Test
  void aUsersFolderIsTheirOwn() {
    PipelineSpec hers = alice.spec(schema, WHO);
    String path = hers.libraries().get(0).path();
    assertThat(workspaceAdmin.files.get(path).text()).isEqualTo(WHO);
    assertDenied(() -> bob.files.get(path), "folder");
    assertDenied(() -> bob.files.put(path, "", true), "may write only");
    assertDenied(() -> bob.files.delete("/Users", true), "may write only");
    assertDenied(() -> bob.pipelines.create(hers, Saving.PLAIN), "folder");
    assertFails(
        () -> bob.files.get("/Users/bob/../alice/a.sql"), ErrorCode.INVALID_ARGUMENT, "path");
    assertThat(bob.files.list("/")).noneMatch(file -> file.path().equals(path));
    String all =
        bob.pipelines
            .create(
                PipelineSpec.of(
                    "all",
                    DatabaseName.DEFAULT,
                    List.of(new Library(Library.Kind.GLOB, "/Users/**"))),
                Saving.PLAIN)
            .id();
    assertThat(bob.pipelines.sources(all)).noneMatch(file -> file.path().equals(path));
  }

  @Test
  void changingTheOwnerTakesBothAdminRoles() {
    String id = alice.create(schema, WHO);
    alice.run(id);
    alice.pipelines.share(id, Map.of("mona", CAN_MANAGE, "alice", IS_OWNER), false);
    Stream.of(alice, workspaceAdmin, home.as("mona"))
        .forEach(
            user ->
                assertDenied(
                    () -> user.pipelines.share(id, Map.of("bob", IS_OWNER), false), "both"));
    assertFails(
        () -> admin.pipelines.share(id, Map.of("team", IS_OWNER), false),
        ErrorCode.INVALID_ARGUMENT,
        "group");
    assertFails(
        () -> admin.pipelines.share(id, Map.of("bob", IS_OWNER, "etl", IS_OWNER), false),
        ErrorCode.INVALID_ARGUMENT,
        "one owner");
    admin.pipelines.share(id, Map.of("bob", IS_OWNER), false);
    alice.run(id);
    assertThat(bob.sql("TABLE " + schema + ".who")).containsExactly("bob");
    String pinned = asEtl(schema, WHO);
    admin.pipelines.share(pinned, Map.of("bob", IS_OWNER), true);
    assertThat(bob.pipelines.get(pinned).runAs().name()).isEqualTo("etl");
    assertDenied(() -> alice.pipelines.get(pinned), "CAN_VIEW");
  }

  @Test
  void onlyAStandaloneDatasetIsTransferredAndItsPipelineGoesAlong() {
    admin.sql("GRANT CREATE MATERIALIZED VIEW ON SCHEMA " + governed + " TO users");
    alice.sql(WHO);
    String transfer = "ALTER MATERIALIZED VIEW who OWNER TO bob";
    assertDenied(() -> alice.sql(transfer), "both");
    admin.sql(transfer);
    assertThat(bob.sql("REFRESH TABLE who; TABLE who")).containsExactly("bob");
    assertDenied(() -> alice.sql("TABLE who"), "SELECT");

    alice.run(alice.create(schema, WHO));
    assertFails(
        () -> admin.sql("ALTER TABLE " + schema + ".who OWNER TO bob"),
        ErrorCode.INVALID_OPERATION,
        "pipeline's owner");
  }

  @Test
  void theOperatorCanReplaceAnOwnerWhoHasGone() {
    admin.sql("CREATE USER leaver");
    String id = home.as("leaver").create(schema, WHO);
    admin.sql("DROP USER leaver");
    assertDenied(() -> admin.run(id), "dropped");
    assertDenied(() -> workspaceAdmin.pipelines.forceOwner(id, "bob", "please"), "operator");
    admin.pipelines.forceOwner(id, "bob", "The owner has left");
    bob.run(id);
    assertThat(audit()).contains("FORCE_PIPELINE_OWNER", "The owner has left");
  }

  @Test
  void logsAreForTheOwnerAndAdminsUnlessTheFlagIsSet() {
    String id = alice.create(schema, WHO);
    alice.run(id);
    assertThat(alice.pipelines.logs(id, ALL))
        .isNotEmpty()
        .isEqualTo(workspaceAdmin.pipelines.logs(id, ALL));
    alice.pipelines.share(id, Map.of("bob", CAN_MANAGE), false);
    assertDenied(() -> bob.pipelines.logs(id, ALL), PipelineSpec.RESTRICTED_LOGS);
    assertThat(bob.pipelines.events(id, ALL))
        .noneMatch(event -> event.type().equals(PipelineEvent.LOG));
    alice.pipelines.edit(
        id,
        alice
            .pipelines
            .get(id)
            .spec()
            .withConfiguration(Map.of(PipelineSpec.RESTRICTED_LOGS, "false")),
        Saving.PLAIN,
        0);
    alice.pipelines.share(id, Map.of("bob", CAN_VIEW), false);
    assertThat(bob.pipelines.logs(id, ALL)).isNotEmpty();
    alice.pipelines.unshare(id, "bob");
    assertDenied(() -> bob.pipelines.logs(id, ALL), "CAN_VIEW");
  }

  @Test
  void aDatasetsPipelineIsAvailableOnlyWithRefreshAndALevel() {
    admin.sql("GRANT CREATE MATERIALIZED VIEW ON SCHEMA " + governed + " TO alice");
    assertDenied(() -> bob.sql(WHO), "CREATE MATERIALIZED VIEW");
    alice.sql(WHO + "; GRANT SELECT ON who TO bob");
    TableName name = new DatabaseName("main", governed.substring(5)).table("who");
    String id = alice.pipelines.lineage(name).pipelineId();
    alice.pipelines.share(id, Map.of("bob", CAN_VIEW), false);
    assertThat(bob.sql("DESCRIBE EXTENDED who").toString())
        .contains(Lineage.NOT_AVAILABLE)
        .doesNotContain(id);
    assertThat(bob.sql("SHOW CREATE TABLE who").toString()).doesNotContain("session_user");
    assertDenied(() -> bob.pipelines.get(id), Lineage.NOT_AVAILABLE);
    assertDenied(() -> bob.sql("REFRESH MATERIALIZED VIEW who"), "REFRESH");
    alice.sql("GRANT REFRESH ON who TO bob");
    assertThat(bob.sql("DESCRIBE EXTENDED who").toString()).contains(id);
    alice.pipelines.unshare(id, "bob");
    assertThat(bob.pipelines.lineage(name).pipelineId()).isNull();
    assertThat(admin.pipelines.lineage(name).pipelineId()).isEqualTo(id);
    assertThat(bob.sql("REFRESH MATERIALIZED VIEW who FULL; TABLE who")).containsExactly("alice");
    admin.sql("GRANT ALL PRIVILEGES, MANAGE ON SCHEMA " + governed + " TO bob");
    assertDenied(
        () -> bob.sql("CREATE OR REPLACE MATERIALIZED VIEW who AS SELECT 1 AS n"), "ownership");
  }

  @Test
  void aFullRefreshOfAPipelinesDatasetAlsoTakesCanRun() {
    String id = alice.create(schema, WHO);
    alice.run(id);
    alice.sql("GRANT REFRESH ON " + schema + ".who TO bob");
    bob.sql("REFRESH TABLE " + schema + ".who");
    assertDenied(() -> bob.sql("REFRESH TABLE " + schema + ".who FULL"), "CAN_RUN");
    alice.pipelines.share(id, Map.of("bob", CAN_RUN), false);
    bob.sql("REFRESH TABLE " + schema + ".who FULL");
  }

  @Test
  void masksHoldFromTheStartAndMaskedInputIsAnnounced() {
    admin.sql(
        """
        CREATE FUNCTION for_alice(s STRING) RETURN if(session_user() = 'alice', s, '***');
        CREATE FUNCTION few(n INT) RETURN n < 2 OR session_user() = 'alice';
        CREATE TABLE t AS SELECT * FROM VALUES (1, 'x'), (2, 'y') v(n, s);
        GRANT ALL PRIVILEGES ON SCHEMA %s TO users"""
            .formatted(governed));
    String id =
        asEtl(
            governed,
            """
        CREATE STREAMING TABLE guarded (s MASK for_alice) WITH ROW FILTER few ON (n) AS SELECT * FROM STREAM t;
        CREATE STREAMING TABLE copy AS SELECT * FROM STREAM guarded""");
    for (boolean full : List.of(false, true)) {
      assertThat(alice.run(id, UpdateRequest.all(full)))
          .contains("guarded has a row filter or column mask", "as etl sees them");
      assertThat(alice.sql("SELECT * FROM guarded ORDER BY n")).containsExactly("1 x", "2 y");
      assertThat(bob.sql("SELECT * FROM guarded")).containsExactly("1 ***");
      assertThat(alice.sql("SELECT * FROM copy")).containsExactly("1 ***");
    }
    admin.sql("ALTER STREAMING TABLE copy ALTER COLUMN s SET MASK for_alice");
    alice.rewrite(id, "CREATE MATERIALIZED VIEW copy AS SELECT s, n FROM t WHERE n = 1");
    alice.run(id, UpdateRequest.all(true));
    assertThat(bob.sql("SELECT * FROM copy")).containsExactly("*** 1");
  }

  @Test
  void aRemoteEditorsPipelineReadsOnlyGrantedFolders(@TempDir Path landing, @TempDir Path elsewhere)
      throws IOException {
    TestHome.land(landing.resolve("a.json"), "{\"n\": 1}");
    try (Metastore metastore = Metastore.open(Home.prepare(home.folder), new Settings(Map.of()));
        Warehouse remote =
            admin.warehouse.sharedWith(
                metastore.catalogFor(
                    metastore.authenticator().inHome("bob").as(Caller.Standing.REMOTE)))) {
      String id =
          new User("bob", remote)
              .create(
                  schema,
                  "CREATE STREAMING TABLE s AS SELECT * FROM STREAM read_files('" + landing + "')");
      assertDenied(() -> bob.run(id), "EXTERNAL LOCATION");
      admin.sql(
          "CREATE EXTERNAL LOCATION landing URL '"
              + landing
              + "'; GRANT READ FILES ON EXTERNAL LOCATION landing TO bob");
      assertThat(bob.run(id)).contains("1 row written");
      TestHome.land(elsewhere.resolve("b.json"), "{\"n\": 2}");
      Files.createSymbolicLink(landing.resolve("b.json"), elsewhere.resolve("b.json"));
      assertDenied(() -> bob.run(id), "EXTERNAL LOCATION");
    }
  }
}
