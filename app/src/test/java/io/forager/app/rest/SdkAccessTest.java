package io.forager.app.rest;

import static io.forager.app.rest.SdkPipelinesTest.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.core.error.platform.InvalidParameterValue;
import com.databricks.sdk.core.error.platform.PermissionDenied;
import com.databricks.sdk.core.error.platform.ResourceAlreadyExists;
import com.databricks.sdk.core.error.platform.ResourceConflict;
import com.databricks.sdk.core.error.platform.ResourceDoesNotExist;
import com.databricks.sdk.core.error.platform.Unauthenticated;
import com.databricks.sdk.core.oauth.OAuthM2MServicePrincipalCredentialsProvider;
import com.databricks.sdk.service.catalog.CatalogInfo;
import com.databricks.sdk.service.catalog.GetEffectiveRequest;
import com.databricks.sdk.service.catalog.GetGrantRequest;
import com.databricks.sdk.service.catalog.ListCatalogsRequest;
import com.databricks.sdk.service.catalog.ListTablesRequest;
import com.databricks.sdk.service.catalog.PermissionsChange;
import com.databricks.sdk.service.catalog.Privilege;
import com.databricks.sdk.service.catalog.PrivilegeAssignment;
import com.databricks.sdk.service.catalog.TableInfo;
import com.databricks.sdk.service.catalog.UpdatePermissions;
import com.databricks.sdk.service.iam.ComplexValue;
import com.databricks.sdk.service.iam.GetRuleSetRequest;
import com.databricks.sdk.service.iam.GrantRule;
import com.databricks.sdk.service.iam.Group;
import com.databricks.sdk.service.iam.ListUsersRequest;
import com.databricks.sdk.service.iam.MeRequest;
import com.databricks.sdk.service.iam.PartialUpdate;
import com.databricks.sdk.service.iam.Patch;
import com.databricks.sdk.service.iam.PatchOp;
import com.databricks.sdk.service.iam.RuleSetResponse;
import com.databricks.sdk.service.iam.RuleSetUpdateRequest;
import com.databricks.sdk.service.iam.ServicePrincipal;
import com.databricks.sdk.service.iam.UpdateRuleSetRequest;
import com.databricks.sdk.service.iam.User;
import com.databricks.sdk.service.oauth2.CreateServicePrincipalSecretRequest;
import com.databricks.sdk.service.oauth2.CreateServicePrincipalSecretResponse;
import com.databricks.sdk.service.settings.CreateTokenRequest;
import com.databricks.sdk.service.settings.CreateTokenResponse;
import com.databricks.sdk.service.workspace.AclItem;
import com.databricks.sdk.service.workspace.AclPermission;
import com.databricks.sdk.service.workspace.CreateScope;
import com.databricks.sdk.service.workspace.PutAcl;
import com.databricks.sdk.service.workspace.PutSecret;
import com.databricks.sdk.service.workspace.SecretMetadata;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Principals, credentials, secrets and grants through Databricks' own client. */
@SuppressWarnings("deprecation") // Most programs still use the first version of the SCIM calls.
class SdkAccessTest {
  private static TestSite site;
  private static WorkspaceClient admin;
  private static WorkspaceClient ann;

  @BeforeAll
  static void start(@TempDir Path home) {
    site = new TestSite(home, Map.of());
    site.administer("CREATE USER ann");
    admin = site.client("admin");
    ann = site.client("ann");
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void listsUsersInPagesThatEnd() {
    for (String name : List.of("c", "a", "b")) {
      admin
          .users()
          .create(
              new User()
                  .setUserName(name + "@example.com")
                  .setDisplayName("Dr " + name)
                  .setExternalId(name));
    }
    assertThatThrownBy(() -> admin.users().create(new User().setUserName("A@example.com")))
        .isInstanceOf(ResourceAlreadyExists.class);
    assertThat(users("userName co \"@example.com\"")).containsExactly("Dr a", "Dr b", "Dr c");
    assertThat(users("userName eq A@example.com or externalId eq 'c' and active eq true"))
        .containsExactly("Dr a", "Dr c");
    assertThatThrownBy(() -> admin.groups().get(site.id("ann")))
        .isInstanceOf(ResourceDoesNotExist.class);
  }

  @Test
  void changesAGroupsMembersAllOrNone() {
    ComplexValue member = new ComplexValue().setValue(site.id("ann"));
    String id =
        admin
            .groups()
            .create(new Group().setDisplayName("team").setMembers(List.of(member)))
            .getId();
    assertThat(me(ann).getGroups()).extracting(ComplexValue::getDisplay).contains("team");
    Patch remove =
        new Patch().setOp(PatchOp.REMOVE).setPath("members[value eq \"" + site.id("ann") + "\"]");
    Patch addUnknown =
        new Patch().setOp(PatchOp.ADD).setValue(Map.of("members", List.of(Map.of("value", "0"))));
    assertThatThrownBy(() -> admin.groups().patch(patch(id, remove, addUnknown)))
        .isInstanceOf(ResourceDoesNotExist.class);
    assertThat(admin.groups().get(id).getMembers())
        .extracting(ComplexValue::getDisplay)
        .containsExactly("ann");
    admin.groups().patch(patch(id, remove));
    assertThat(admin.groups().get(id).getMembers()).isEmpty();
    admin.groups().update(admin.groups().get(id).setMembers(List.of(member)));
    assertThat(admin.groups().get(id).getMembers()).hasSize(1);
    assertThatThrownBy(() -> admin.groups().update(admin.groups().get(id).setDisplayName("other")))
        .isInstanceOf(InvalidParameterValue.class);
    Patch promote = new Patch().setOp(PatchOp.ADD).setPath("members").setValue(List.of(member));
    assertThatThrownBy(() -> ann.groups().patch(patch(site.id("admins"), promote)))
        .isInstanceOf(PermissionDenied.class);
    admin.groups().delete(id);
  }

  @Test
  void aUserSetsNoPasswordButItsOwn() {
    Patch password =
        new Patch().setOp(PatchOp.REPLACE).setPath("password").setValue("correct horse");
    assertThatThrownBy(() -> ann.users().patch(patch(site.id("admin"), password)))
        .isInstanceOf(PermissionDenied.class);
    ann.users().patch(patch(site.id("ann"), password));
    assertThat(site.metastore.authenticator().signIn("ann", "correct horse", "test").name())
        .isEqualTo("ann");
  }

  @Test
  void aServicePrincipalSignsInWithItsSecretWhileBothLast() {
    ServicePrincipal made =
        admin.servicePrincipals().create(new ServicePrincipal().setDisplayName("loader"));
    CreateServicePrincipalSecretResponse secret =
        admin
            .servicePrincipalSecretsProxy()
            .create(new CreateServicePrincipalSecretRequest().setServicePrincipalId(made.getId()));
    WorkspaceClient loader = oauth(made.getApplicationId(), secret.getSecret());
    assertThat(me(loader).getId()).isEqualTo(made.getId());
    me(oauth("loader", secret.getSecret()));
    assertThat(list(loader.tokens().list()))
        .as("the secret, and one shared access token")
        .hasSize(2);
    assertThatThrownBy(() -> me(oauth("ann", secret.getSecret())))
        .hasStackTraceContaining("invalid_client");

    Patch disable =
        new Patch()
            .setOp(PatchOp.REPLACE)
            .setPath("active")
            .setValue(List.of(Map.of("value", "false")));
    admin.servicePrincipals().patch(patch(made.getId(), disable));
    assertThatThrownBy(() -> me(loader)).isInstanceOf(Unauthenticated.class);
    admin.servicePrincipals().update(made.setDisplayName("Nightly loader"));
    assertThat(me(loader).getDisplayName()).isEqualTo("Nightly loader");

    admin.servicePrincipalSecretsProxy().delete(made.getId(), secret.getId());
    assertThatThrownBy(() -> me(oauth("loader", secret.getSecret())))
        .hasStackTraceContaining("invalid_client");
  }

  @Test
  void aRevokedTokenStopsAtOnce() {
    CreateTokenResponse made =
        ann.tokens().create(new CreateTokenRequest().setLifetimeSeconds(600L));
    WorkspaceClient client = site.clientWith(made.getTokenValue());
    assertThat(me(client).getUserName()).isEqualTo("ann");
    ann.tokens().delete(made.getTokenInfo().getTokenId());
    assertThatThrownBy(() -> me(client)).isInstanceOf(Unauthenticated.class);
  }

  @Test
  void aManagerReplacesRolesByTheirEtag() {
    site.administer("CREATE SERVICE PRINCIPAL etl");
    String name = "accounts/any/servicePrincipals/etl/ruleSets/default";
    RuleSetResponse first =
        admin
            .accountAccessControlProxy()
            .getRuleSet(new GetRuleSetRequest().setName(name).setEtag(""));
    GrantRule manager =
        new GrantRule()
            .setRole("roles/servicePrincipal.manager")
            .setPrincipals(List.of("users/ann"));
    GrantRule user =
        new GrantRule()
            .setRole("roles/servicePrincipal.user")
            .setPrincipals(List.of("groups/users"));
    assertThatThrownBy(() -> setRoles(ann, first, manager)).isInstanceOf(PermissionDenied.class);
    RuleSetResponse second = setRoles(admin, first, manager);
    assertThatThrownBy(() -> setRoles(admin, first, user)).isInstanceOf(ResourceConflict.class);
    RuleSetResponse third = setRoles(ann, second, user);
    assertThat(third.getGrantRules()).containsExactly(user);
    assertThat(admin.accountAccessControlProxy().getRuleSet(new GetRuleSetRequest().setName(name)))
        .isEqualTo(third);
    assertThatThrownBy(() -> setRoles(ann, third, manager)).isInstanceOf(PermissionDenied.class);
  }

  @Test
  void aScopesLevelsHold() {
    admin.secrets().createScope(new CreateScope().setScope("vault"));
    PutSecret bytes = new PutSecret().setScope("vault").setKey("raw").setBytesValue("AP8=");
    admin.secrets().putSecret(bytes);
    PutAcl acl =
        new PutAcl().setScope("vault").setPrincipal("ann").setPermission(AclPermission.READ);
    admin.secrets().putAcl(acl);
    assertThat(ann.secrets().getSecret("vault", "raw").getValue()).isEqualTo("AP8=");
    PutSecret text = new PutSecret().setScope("vault").setKey("text").setStringValue("é");
    assertThatThrownBy(() -> ann.secrets().putSecret(text)).isInstanceOf(PermissionDenied.class);
    admin.secrets().putAcl(acl.setPermission(AclPermission.WRITE));
    ann.secrets().putSecret(text);
    assertThat(ann.secrets().get("vault", "text")).isEqualTo("é");
    assertThat(list(ann.secrets().listSecrets("vault")))
        .extracting(SecretMetadata::getKey)
        .containsExactly("raw", "text");
    assertThatThrownBy(() -> ann.secrets().putAcl(acl)).isInstanceOf(PermissionDenied.class);
    assertThat(list(admin.secrets().listAcls("vault")))
        .extracting(AclItem::getPrincipal)
        .containsExactly("admin", "ann");
  }

  @Test
  void grantsAllOrNoneAndShowsWhatIsGranted() {
    site.administer(
        """
        CREATE CATALOG shop; CREATE SCHEMA shop.s;
        CREATE TABLE shop.s.a (id BIGINT) PARTITIONED BY (k STRING); CREATE TABLE shop.s.b (id INT);
        CREATE TABLE shop.s.c (id INT); CREATE FUNCTION shop.s.hide(id INT) RETURN 0;
        ALTER TABLE shop.s.c ALTER COLUMN id SET MASK shop.s.hide;
        GRANT SELECT ON TABLE shop.s.a PARTITION (k = 'x') TO ann; GRANT SELECT ON shop.s.c TO ann
        """);
    PermissionsChange enter =
        new PermissionsChange()
            .setPrincipal("ann")
            .setAdd(List.of(Privilege.USE_CATALOG, Privilege.USE_SCHEMA));
    PermissionsChange unknown =
        new PermissionsChange().setPrincipal("nobody").setAdd(List.of(Privilege.SELECT));
    UpdatePermissions change =
        new UpdatePermissions().setSecurableType("CATALOG").setFullName("shop");
    assertThatThrownBy(() -> admin.grants().update(change.setChanges(List.of(enter, unknown))))
        .isInstanceOf(ResourceDoesNotExist.class);
    assertThat(list(ann.catalogs().list(new ListCatalogsRequest())))
        .extracting(CatalogInfo::getName)
        .doesNotContain("shop");
    assertThat(admin.grants().update(change.setChanges(List.of(enter))).getPrivilegeAssignments())
        .containsExactly(
            new PrivilegeAssignment().setPrincipal("ann").setPrivileges(enter.getAdd()));

    assertThat(
            admin
                .grants()
                .get(new GetGrantRequest().setSecurableType("table").setFullName("shop.s.a"))
                .getPrivilegeAssignments())
        .as("a partition's grant is none on the table")
        .isEmpty();
    assertThat(
            ann.grants()
                .getEffective(
                    new GetEffectiveRequest().setSecurableType("schema").setFullName("shop.s"))
                .getPrivilegeAssignments())
        .flatMap(each -> each.getPrivileges())
        .map(each -> each.getPrivilege() + " " + each.getInheritedFromName())
        .containsExactly("USE_SCHEMA shop");
    List<TableInfo> tables =
        list(
            ann.tables()
                .list(
                    new ListTablesRequest()
                        .setCatalogName("shop")
                        .setSchemaName("s")
                        .setMaxResults(1L)));
    assertThat(tables).extracting(TableInfo::getName).containsExactly("a", "c");
    assertThat(tables.get(0).getColumns())
        .map(each -> each.getTypeName() + " " + each.getPartitionIndex())
        .containsExactly("LONG null", "STRING 0");
    assertThat(tables.get(1).getStorageLocation()).as("a masked table's folder").isNull();
  }

  private static User me(WorkspaceClient client) {
    return client.currentUser().me(new MeRequest());
  }

  private static WorkspaceClient oauth(String clientId, String secret) {
    return new WorkspaceClient(
        site.config()
            .setAuthType("oauth-m2m")
            .setCredentialsProvider(new OAuthM2MServicePrincipalCredentialsProvider())
            .setClientId(clientId)
            .setClientSecret(secret));
  }

  private static List<String> users(String filter) {
    return list(ann.users().list(new ListUsersRequest().setFilter(filter).setCount(2L))).stream()
        .map(User::getDisplayName)
        .toList();
  }

  private static PartialUpdate patch(String id, Patch... operations) {
    return new PartialUpdate().setId(id).setOperations(List.of(operations));
  }

  private static RuleSetResponse setRoles(
      WorkspaceClient client, RuleSetResponse read, GrantRule rule) {
    return client
        .accountAccessControlProxy()
        .updateRuleSet(
            new UpdateRuleSetRequest()
                .setName(read.getName())
                .setRuleSet(
                    new RuleSetUpdateRequest()
                        .setName(read.getName())
                        .setEtag(read.getEtag())
                        .setGrantRules(List.of(rule))));
  }
}
