package io.forager.app.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.core.error.platform.PermissionDenied;
import com.databricks.sdk.core.error.platform.ResourceAlreadyExists;
import com.databricks.sdk.core.error.platform.ResourceConflict;
import com.databricks.sdk.core.error.platform.ResourceDoesNotExist;
import com.databricks.sdk.service.catalog.TableType;
import com.databricks.sdk.service.pipelines.CreatePipeline;
import com.databricks.sdk.service.pipelines.CronTrigger;
import com.databricks.sdk.service.pipelines.DeletePipelineRequest;
import com.databricks.sdk.service.pipelines.EditPipeline;
import com.databricks.sdk.service.pipelines.EventLevel;
import com.databricks.sdk.service.pipelines.FileLibrary;
import com.databricks.sdk.service.pipelines.GetPipelineResponse;
import com.databricks.sdk.service.pipelines.ListPipelineEventsRequest;
import com.databricks.sdk.service.pipelines.ListPipelinesRequest;
import com.databricks.sdk.service.pipelines.ListUpdatesRequest;
import com.databricks.sdk.service.pipelines.ListUpdatesResponse;
import com.databricks.sdk.service.pipelines.PipelineAccessControlRequest;
import com.databricks.sdk.service.pipelines.PipelineEvent;
import com.databricks.sdk.service.pipelines.PipelineLibrary;
import com.databricks.sdk.service.pipelines.PipelinePermissionLevel;
import com.databricks.sdk.service.pipelines.PipelinePermissions;
import com.databricks.sdk.service.pipelines.PipelinePermissionsRequest;
import com.databricks.sdk.service.pipelines.PipelineState;
import com.databricks.sdk.service.pipelines.PipelineStateInfo;
import com.databricks.sdk.service.pipelines.PipelineTrigger;
import com.databricks.sdk.service.pipelines.RunAs;
import com.databricks.sdk.service.pipelines.StartUpdate;
import com.databricks.sdk.service.pipelines.StopRequest;
import com.databricks.sdk.service.pipelines.UpdateInfo;
import com.databricks.sdk.service.pipelines.UpdateInfoState;
import com.databricks.sdk.service.workspace.Import;
import com.databricks.sdk.service.workspace.ImportFormat;
import com.databricks.sdk.service.workspace.Language;
import io.forager.app.server.UpdateService;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Pipelines through Databricks' own client. */
@Timeout(180)
class SdkPipelinesTest {
  private static TestSite site;
  private static UpdateService updates;
  private static WorkspaceClient admin;
  private static WorkspaceClient ann;
  private static WorkspaceClient bob;

  @BeforeAll
  static void start(@TempDir Path home) {
    site = new TestSite(home, Map.of());
    updates = new UpdateService(site.metastore, site.settings);
    site.administer(
        """
        CREATE USER ann; CREATE USER bob; CREATE USER half; ALTER GROUP admins ADD USER half;
        CREATE SERVICE PRINCIPAL etl; CREATE SCHEMA main.s;
        GRANT USE CATALOG, USE SCHEMA, CREATE MATERIALIZED VIEW ON CATALOG main TO users
        """);
    admin = site.client("admin");
    ann = site.client("ann");
    bob = site.client("bob");
  }

  @AfterAll
  static void stop() {
    updates.close();
    site.close();
  }

  @Test
  void runsAPipelineAndPagesThroughItsUpdatesAndEvents() throws Exception {
    String id = create("runs", "CREATE OR REFRESH MATERIALIZED VIEW one AS SELECT 'é' AS x");
    List<String> ran =
        List.of(run(ann, id).getUpdateId(), run(ann, id).getUpdateId(), run(ann, id).getUpdateId());

    GetPipelineResponse idle =
        ann.pipelines().stop(new StopRequest().setPipelineId(id)).get(Duration.ofMinutes(1));
    assertThat(idle.getState()).isEqualTo(PipelineState.IDLE);
    assertThat(idle.getRunAs().getUserName()).isEqualTo("ann");
    assertThat(idle.getLatestUpdates())
        .hasSize(3)
        .allMatch(each -> each.getCreationTime().endsWith("Z"));
    ListUpdatesRequest request = new ListUpdatesRequest().setPipelineId(id).setMaxResults(2L);
    ListUpdatesResponse first = ann.pipelines().listUpdates(request);
    assertThat(first.getUpdates())
        .extracting(UpdateInfo::getUpdateId)
        .containsExactly(ran.get(2), ran.get(1));
    assertThat(first.getUpdates()).allMatch(each -> each.getState() == UpdateInfoState.COMPLETED);
    assertThat(
            ann.pipelines()
                .listUpdates(request.setPageToken(first.getNextPageToken()))
                .getUpdates())
        .extracting(UpdateInfo::getUpdateId)
        .containsExactly(ran.get(0));
    assertThat(
            ann.pipelines()
                .listUpdates(request.setPageToken(null).setUntilUpdateId(ran.get(1)))
                .getNextPageToken())
        .isNull();

    List<PipelineEvent> all = events(id, null, "timestamp desc", 1000);
    assertThat(all)
        .anyMatch(event -> String.valueOf(event.getOrigin().getFlowName()).endsWith("one"));
    assertThat(events(id, "level in ('INFO', 'WARN', 'METRICS')", "timestamp desc", 2))
        .isEqualTo(all);
    assertThat(events(id, null, "timestamp asc", 2).get(0)).isEqualTo(all.get(all.size() - 1));
    PipelineEvent newest = all.get(0);
    assertThat(events(id, "id='" + newest.getId() + "'", "timestamp", 2)).containsExactly(newest);
    assertThat(events(id, "timestamp>='" + newest.getTimestamp() + "'", "timestamp", 2))
        .contains(newest);
    assertThat(events(id, "timestamp > '" + newest.getTimestamp() + "'", "timestamp", 2)).isEmpty();
    assertThat(events(id, "level='INFO' AND level='WARN'", "timestamp", 2)).isEmpty();

    assertThat(ann.tables().get("main.s.one").getTableType())
        .isEqualTo(TableType.MATERIALIZED_VIEW);
    assertThat(ann.tables().get("main.s.one").getPipelineId()).isEqualTo(id);
    share(ann, id, "bob", PipelinePermissionLevel.CAN_VIEW);
    site.administer("GRANT SELECT ON main.s.one TO bob");
    assertThat(bob.tables().get("main.s.one").getPipelineId()).isNull();
    site.administer("GRANT REFRESH ON main.s.one TO bob");
    assertThat(bob.tables().get("main.s.one").getPipelineId()).isEqualTo(id);

    ann.pipelines().delete(new DeletePipelineRequest().setPipelineId(id));
    assertThatThrownBy(() -> ann.pipelines().get(id)).isInstanceOf(ResourceDoesNotExist.class);
    assertThatThrownBy(() -> admin.tables().get("main.s.one"))
        .isInstanceOf(ResourceDoesNotExist.class);
  }

  @Test
  void anUpdateThatLacksAPrivilegeFailsAndSaysWhy() throws Exception {
    site.administer("CREATE TABLE main.s.closed (id INT)");
    String id = create("fails", "CREATE OR REFRESH MATERIALIZED VIEW copy AS SELECT * FROM closed");
    assertThat(run(ann, id).getState()).isEqualTo(UpdateInfoState.FAILED);
    assertThat(ann.pipelines().get(id).getCause()).contains("PERMISSION_DENIED");
    PipelineEvent error = events(id, "level='ERROR'", "timestamp desc", 5).get(0);
    assertThat(error.getLevel()).isEqualTo(EventLevel.ERROR);
    assertThat(error.getError().getExceptions())
        .anyMatch(each -> each.getMessage().contains("lacks SELECT"));
  }

  @Test
  void eachLevelAllowsItsOwnAndNoMore() throws Exception {
    String id = create("levels", "CREATE OR REFRESH MATERIALIZED VIEW two AS SELECT 2 AS x");
    GetPipelineResponse read = ann.pipelines().get(id);
    EditPipeline rename =
        new EditPipeline()
            .setPipelineId(id)
            .setName("renamed")
            .setCatalog("main")
            .setSchema("s")
            .setLibraries(read.getSpec().getLibraries())
            .setExpectedLastModified(read.getLastModified());
    assertThat(
            bob.pipelines().listPipelines(new ListPipelinesRequest().setFilter("name = 'levels'")))
        .isEmpty();

    share(ann, id, "bob", PipelinePermissionLevel.CAN_VIEW);
    assertThat(bob.pipelines().get(id).getCreatorUserName()).isEqualTo("ann");
    assertThat(bob.pipelines().getPermissionLevels(id).getPermissionLevels()).hasSize(4);
    assertThatThrownBy(() -> run(bob, id)).isInstanceOf(PermissionDenied.class);

    share(ann, id, "bob", PipelinePermissionLevel.CAN_RUN);
    assertThat(run(bob, id).getState()).isEqualTo(UpdateInfoState.COMPLETED);
    assertThatThrownBy(() -> bob.pipelines().update(rename)).isInstanceOf(PermissionDenied.class);

    share(ann, id, "bob", PipelinePermissionLevel.CAN_MANAGE);
    bob.pipelines().update(rename);
    assertThatThrownBy(() -> bob.pipelines().update(rename)).isInstanceOf(ResourceConflict.class);
    rename.setExpectedLastModified(null).setConfiguration(Map.of("k", "v"));
    assertThatThrownBy(() -> bob.pipelines().update(rename)).isInstanceOf(PermissionDenied.class);

    bob.pipelines().setPermissions(new PipelinePermissionsRequest().setPipelineId(id));
    assertThatThrownBy(() -> bob.pipelines().get(id)).isInstanceOf(PermissionDenied.class);
    ann.pipelines().delete(new DeletePipelineRequest().setPipelineId(id).setCascade(false));
    assertThat(ann.tables().get("main.s.two").getTableType()).isEqualTo(TableType.MANAGED);
  }

  @Test
  void aNewOwnerTakesBothAdminRoles() {
    String id = create("owned", "");
    for (WorkspaceClient lesser : List.of(ann, site.client("half"))) {
      assertThatThrownBy(() -> share(lesser, id, "bob", PipelinePermissionLevel.IS_OWNER))
          .isInstanceOf(PermissionDenied.class);
    }
    assertThat(share(admin, id, "bob", PipelinePermissionLevel.IS_OWNER).getAccessControlList())
        .flatMap(
            entry ->
                entry.getAllPermissions().stream()
                    .map(
                        held ->
                            Objects.requireNonNullElse(entry.getUserName(), entry.getGroupName())
                                + " "
                                + held.getPermissionLevel()
                                + " "
                                + held.getInherited())
                    .toList())
        .containsExactly("bob IS_OWNER false", "ann CAN_MANAGE false", "admins CAN_MANAGE true");
    assertThat(bob.pipelines().get(id).getRunAsUserName()).isEqualTo("bob");
  }

  @Test
  void runningAsAServicePrincipalTakesItsUserRole() {
    CreatePipeline spec =
        new CreatePipeline().setName("as etl").setRunAs(new RunAs().setServicePrincipalName("etl"));
    assertThatThrownBy(() -> ann.pipelines().create(spec)).isInstanceOf(PermissionDenied.class);
    site.administer("GRANT USE ON SERVICE PRINCIPAL etl TO ann");
    String id = ann.pipelines().create(spec).getPipelineId();
    assertThat(ann.pipelines().get(id).getRunAs().getServicePrincipalName()).isEqualTo("etl");
  }

  @Test
  void checksSettingsAndListsByNameInPages() {
    CronTrigger cron =
        new CronTrigger().setQuartzCronSchedule("0 0 3 29 2 ?").setTimezoneId("Europe/Paris");
    CreatePipeline spec =
        new CreatePipeline()
            .setName("list b")
            .setTarget("s")
            .setServerless(true)
            .setTrigger(new PipelineTrigger().setCron(cron))
            .setDryRun(true);
    assertThat(ann.pipelines().create(spec).getEffectiveSettings())
        .matches(
            shown -> shown.getSchema().equals("s") && shown.getTrigger().getCron().equals(cron));
    ann.pipelines().create(spec.setDryRun(false));
    assertThatThrownBy(() -> ann.pipelines().create(spec))
        .isInstanceOf(ResourceAlreadyExists.class);
    ann.pipelines().create(spec.setAllowDuplicateNames(true));
    ann.pipelines().create(spec.setName("list a's"));
    ListPipelinesRequest request =
        new ListPipelinesRequest()
            .setFilter("name LIKE 'list%'")
            .setOrderBy(List.of("name desc"))
            .setMaxResults(1L);
    assertThat(list(ann.pipelines().listPipelines(request)))
        .extracting(PipelineStateInfo::getName)
        .containsExactly("list b", "list b", "list a's");
  }

  @Test
  void keepsSourceFilesInFolders() {
    put("/Workspace/Users/ann/tree/a.sql", "-- é");
    put("/Users/ann/tree/sub/b.sql", "");
    put("/Users/ann/tree/sub/c.sql", "");
    assertThatThrownBy(() -> put("/Users/ann/tree/a.sql", ""))
        .isInstanceOf(ResourceAlreadyExists.class);
    assertThat(list(ann.workspace().list("/Workspace/Users/ann/tree/")))
        .map(each -> each.getObjectType() + " " + each.getPath())
        .containsExactly("FILE /Users/ann/tree/a.sql", "DIRECTORY /Users/ann/tree/sub");
    assertThat(
            Base64.getDecoder()
                .decode(ann.workspace().export("/Users/ann/tree/a.sql").getContent()))
        .asString(UTF_8)
        .isEqualTo("-- é");
  }

  private static void put(String path, String sql) {
    ann.workspace()
        .importContent(
            new Import()
                .setPath(path)
                .setFormat(ImportFormat.SOURCE)
                .setLanguage(Language.SQL)
                .setContent(Base64.getEncoder().encodeToString(sql.getBytes(UTF_8))));
  }

  private static String create(String name, String sql) {
    String path = "/Users/ann/" + name + ".sql";
    put(path, sql);
    return ann.pipelines()
        .create(
            new CreatePipeline()
                .setName(name)
                .setCatalog("main")
                .setSchema("s")
                .setLibraries(
                    List.of(new PipelineLibrary().setFile(new FileLibrary().setPath(path)))))
        .getPipelineId();
  }

  private static UpdateInfo run(WorkspaceClient client, String id) throws InterruptedException {
    String updateId =
        client.pipelines().startUpdate(new StartUpdate().setPipelineId(id)).getUpdateId();
    while (true) {
      UpdateInfo update = client.pipelines().getUpdate(id, updateId).getUpdate();
      if (update.getState().name().matches("COMPLETED|FAILED|CANCELED")) {
        return update;
      }
      Thread.sleep(20);
    }
  }

  private static List<PipelineEvent> events(String id, String filter, String order, long pageSize) {
    return list(
        ann.pipelines()
            .listPipelineEvents(
                new ListPipelineEventsRequest()
                    .setPipelineId(id)
                    .setFilter(filter)
                    .setOrderBy(List.of(order))
                    .setMaxResults(pageSize)));
  }

  private static PipelinePermissions share(
      WorkspaceClient client, String id, String user, PipelinePermissionLevel level) {
    return client
        .pipelines()
        .updatePermissions(
            new PipelinePermissionsRequest()
                .setPipelineId(id)
                .setAccessControlList(
                    List.of(
                        new PipelineAccessControlRequest()
                            .setUserName(user)
                            .setPermissionLevel(level))));
  }

  /** The SDK's listings can be read only once. */
  static <T> List<T> list(Iterable<T> listing) {
    List<T> items = new ArrayList<>();
    listing.forEach(items::add);
    return items;
  }
}
