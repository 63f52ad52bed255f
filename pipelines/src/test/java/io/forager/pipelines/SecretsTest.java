package io.forager.pipelines;

import static io.forager.pipelines.TestHome.assertDenied;
import static io.forager.pipelines.TestHome.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.Pipelines.Saving;
import io.forager.catalog.secret.Secrets;
import io.forager.catalog.secret.Secrets.Level;
import io.forager.pipelines.TestHome.User;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.vector.Values;
import io.forager.sql.Result;
import io.forager.sql.Session;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who may use a secret, and where its value does and does not appear. */
class SecretsTest extends InSchemas {
  private static final String VALUE = "it's-a-pepper-Ω-7f3a9c41";
  private static final String HEX = HexFormat.of().withUpperCase().formatHex(VALUE.getBytes(UTF_8));

  private User alice;
  private User bob;
  private Secrets hers;
  private Secrets his;
  private String scope;
  private String call;

  @BeforeAll
  void addPrincipals() {
    admin.sql(
        """
        CREATE USER alice; CREATE USER bob; CREATE USER mona; CREATE SERVICE PRINCIPAL etl;
        CREATE GROUP team; ALTER GROUP team ADD USER bob; ALTER GROUP metastore_admins ADD USER mona;
        GRANT USE ON SERVICE PRINCIPAL etl TO alice; GRANT USE CATALOG, USE SCHEMA ON CATALOG main TO users;
        GRANT CREATE TABLE, CREATE FUNCTION ON CATALOG main TO alice""");
    alice = home.as("alice");
    bob = home.as("bob");
    hers = Secrets.of(alice.warehouse.catalog());
    his = Secrets.of(bob.warehouse.catalog());
  }

  @BeforeEach
  void addScope() {
    scope = schema;
    call = "secret('" + scope + "', 'salt')";
    hers.createScope(scope, null);
    hers.put(scope, "salt", VALUE.getBytes(UTF_8));
    alice.sql("USE " + schema);
  }

  @Test
  void eachLevelAllowsMoreThanTheLastAndTheStrongestApplies() {
    assertThat(his.scopes()).contains(new Secrets.Scope(scope, null));
    assertDenied(() -> his.keys(scope), "READ");
    assertDenied(() -> bob.sql("SELECT " + call), "READ on SECRET SCOPE");
    assertThat(bob.sql("SELECT try_" + call)).containsExactly("null");
    assertDenied(() -> home.as("mona").sql("SELECT " + call), "READ");

    hers.putAcl(scope, "bob", Level.READ);
    assertThat(his.get(scope, "SALT")).isEqualTo(VALUE);
    assertThat(bob.sql("SELECT hex(try_" + call + ")")).containsExactly(HEX);
    assertDenied(() -> his.put(scope, "other", new byte[1]), "WRITE");
    assertDenied(() -> his.delete(scope, "salt"), "WRITE");

    hers.putAcl(scope, "team", Level.WRITE);
    his.put(scope, "Other", new byte[1]);
    assertThat(his.keys(scope)).extracting(Secrets.Key::name).containsExactly("Other", "salt");
    assertDenied(() -> his.putAcl(scope, "bob", Level.MANAGE), "MANAGE");
    assertDenied(() -> his.deleteScope(scope), "MANAGE");

    assertThat(Secrets.of(admin.warehouse.catalog()).acls(scope))
        .containsExactly(
            new Secrets.Acl("alice", Level.MANAGE),
            new Secrets.Acl("bob", Level.READ),
            new Secrets.Acl("team", Level.WRITE));
    hers.deleteAcl(scope, "team");
    hers.deleteAcl(scope, "bob");
    assertDenied(() -> bob.sql("SELECT " + call), "READ");
    assertThat(
            admin.sql(
                "SELECT principal, action, outcome, detail FROM system.access.audit WHERE object_name = '"
                    + scope
                    + "'"))
        .contains("alice PUT_SECRET ALLOWED salt", "bob GET_SECRET ALLOWED salt")
        .anyMatch(row -> row.startsWith("bob GET_SECRET DENIED"))
        .noneMatch(row -> row.contains("pepper"));
  }

  @Test
  void aScopeMadeAgainHasNothingOfTheOldOne() {
    hers.deleteScope(scope);
    his.createScope(scope, "users");
    assertThat(hers.acls(scope)).containsExactly(new Secrets.Acl("users", Level.MANAGE));
    assertFails(() -> alice.sql("SELECT " + call), ErrorCode.OBJECT_NOT_FOUND, "salt");
    assertThat(alice.sql("SELECT try_" + call)).containsExactly("null");
  }

  @Test
  void refusesWhatIsBeyondItsLimits() {
    hers.put(scope, "k".repeat(128), new byte[Secrets.MAX_VALUE_BYTES]);
    assertFails(
        () -> hers.put(scope, "big", new byte[Secrets.MAX_VALUE_BYTES + 1]),
        ErrorCode.LIMIT_EXCEEDED,
        "131,072");
    for (String name : List.of("", "k".repeat(129), "a/b", "a b", "é", "a\n")) {
      assertFails(() -> hers.put(scope, name, new byte[1]), ErrorCode.INVALID_ARGUMENT, "1 to 128");
      assertFails(() -> hers.createScope(name, null), ErrorCode.INVALID_ARGUMENT, "1 to 128");
    }
    assertFails(
        () -> hers.createScope(scope.toUpperCase(Locale.ROOT), null),
        ErrorCode.ALREADY_EXISTS,
        "exists");
    assertFails(() -> hers.createScope("shared", "team"), ErrorCode.INVALID_ARGUMENT, "users");
    assertFails(
        () -> alice.sql("SELECT try_secret(col1, 'salt') FROM VALUES 'a', 'b'"),
        ErrorCode.INVALID_ARGUMENT,
        "constant");
    IntStream.range(2, 1000).forEach(i -> hers.put(scope, "k" + i, new byte[1]));
    assertFails(() -> hers.put(scope, "more", new byte[1]), ErrorCode.LIMIT_EXCEEDED, "1,000");
    hers.put(scope, "salt", new byte[1]);
  }

  @Test
  void resultsPlansAndErrorsAreRedacted() {
    assertThat(
            alice.sql(
                "SELECT $, 'a' || $ || 'b', array($), map($, named_struct('f', $)), (SELECT $), length($)"
                    .replace("$", call)))
        .containsExactly(
            "[REDACTED] a[REDACTED]b [[REDACTED]] {[REDACTED]={f=[REDACTED]}} [REDACTED] "
                + VALUE.length());
    try (Result result =
        new Session(alice.warehouse).execute("SELECT cast(" + call + " AS BINARY)")) {
      assertThat(Values.get(DataType.BINARY, VectorBatch.unwrap(result.next()).column(0), 0))
          .isEqualTo("[REDACTED]".getBytes(UTF_8));
    }
    for (String explain : List.of("EXPLAIN ", "EXPLAIN ANALYZE ")) {
      assertThat(
              alice
                  .sql(
                      explain
                          + "SELECT hex($), reverse($) FROM range(3) WHERE string(id) IN ($, (SELECT $))"
                              .replace("$", call))
                  .toString())
          .contains("[REDACTED]")
          .doesNotContain("pepper", "reppep", HEX);
    }
    for (String failing :
        List.of(
            "SELECT cast($ AS INT)",
            "SELECT sum(cast($ || id AS INT)) FROM range(9)",
            "SELECT raise_error(substring($, 3))",
            "CREATE TABLE failed AS SELECT to_date($, 'yyyy') AS d")) {
      StringWriter trace = new StringWriter();
      catchThrowable(() -> alice.sql(failing.replace("$", call)))
          .printStackTrace(new PrintWriter(trace));
      assertThat(trace.toString()).contains("[REDACTED]").doesNotContain("pepper");
    }
  }

  @Test
  void whatIsWrittenIsNeverAltered() {
    alice.sql(
        "CREATE TABLE t AS SELECT $ AS v; INSERT INTO t VALUES ($); INSERT INTO t SELECT '<' || $"
            .replace("$", call));
    assertThat(alice.sql("SELECT v FROM t")).containsExactlyInAnyOrder(VALUE, VALUE, "<" + VALUE);
  }

  @Test
  void aKeyOfAnyBytesEncrypts() {
    hers.put(scope, "salt", HexFormat.of().parseHex("ff80c0fe00010203e0f0fafb0c0d0e0f"));
    assertThat(
            alice.sql(
                "SELECT string(aes_decrypt(aes_encrypt('text', "
                    + call
                    + "), unhex('ff80c0fe00010203e0f0fafb0c0d0e0f')))"))
        .containsExactly("text");
  }

  @Test
  void aMaskSaltsWithItsOwnersSecret() {
    alice.sql(
        """
        CREATE FUNCTION main.default.salted(v STRING) RETURN sha2(v || $, 256);
        CREATE TABLE main.default.people (email STRING MASK main.default.salted);
        INSERT INTO main.default.people VALUES ('a@b');
        GRANT SELECT ON TABLE main.default.people TO bob; GRANT EXECUTE ON FUNCTION main.default.salted TO bob"""
            .replace("$", call));
    assertThat(bob.sql("SELECT * FROM main.default.people"))
        .isEqualTo(bob.sql("SELECT sha2('a@b' || unhex('" + HEX + "'), 256)"));
    assertThat(bob.sql("EXPLAIN SELECT main.default.salted('x')").toString())
        .contains("[REDACTED]")
        .doesNotContain("pepper");
    assertDenied(() -> bob.sql("SELECT " + call + " FROM main.default.people"), "READ");

    hers.deleteAcl(scope, "alice");
    assertFails(
        () -> bob.sql("SELECT * FROM main.default.people"),
        ErrorCode.PERMISSION_DENIED,
        "withheld");
  }

  @Test
  void aPipelineReadsSecretsAsItsRunAsIdentity() {
    String id =
        asEtl("CREATE MATERIALIZED VIEW v AS SELECT :salt AS given, " + call + " AS called");
    assertDenied(() -> alice.run(id), "etl lacks READ");

    hers.putAcl(scope, "etl", Level.READ);
    alice.run(id);
    User etl = home.as("etl");
    assertThat(etl.sql("SELECT * FROM " + schema + ".v")).containsExactly(VALUE + " " + VALUE);
    hers.deleteAcl(scope, "etl");
    assertDenied(() -> alice.run(id), "etl lacks READ");
  }

  @Test
  void aViewIsComputedAgainOnlyWhenItsSecretChanges() {
    String id = alice.create(schema, "CREATE MATERIALIZED VIEW v AS SELECT " + call + " AS called");
    alice.run(id);
    alice.run(id);
    assertThat(alice.refresh(id, "v").state()).isNotEqualTo(Dataset.State.COMPLETED);
    hers.put(scope, "salt", "second".getBytes(UTF_8));
    alice.run(id);
    assertThat(alice.sql("SELECT * FROM v")).containsExactly("second");
  }

  @Test
  void nothingThatAnUpdateStoresShowsASecret() {
    hers.putAcl(scope, "etl", Level.READ);
    hers.put(scope, "salt", "pepper-of-a-long-kind-".repeat(9).getBytes(UTF_8));
    for (String query :
        List.of(
            "cast(:salt AS INT) AS n",
            "cast(" + call + " AS INT) AS n",
            "'${salt}' AS a, missing, '${salt}' AS b",
            "* FROM csv.`/missing/${salt}`",
            "${salt} (")) {
      String id = asEtl("CREATE MATERIALIZED VIEW v AS SELECT " + query);
      Throwable failure = catchThrowable(() -> alice.run(id));
      PipelineEvent.Filter all = PipelineEvent.Filter.newest(null, 100);
      assertThat(
              List.of(
                      failure,
                      alice.pipelines.events(id, all),
                      alice.pipelines.logs(id, all),
                      alice.pipelines.updates(id, null, 9),
                      alice.pipelines.get(id),
                      alice.pipelines.datasets(id))
                  .toString())
          .contains("[REDACTED]", "{{secrets/")
          .doesNotContain("pepper-o", "long-kin");
      alice.pipelines.delete(id, true);
    }
  }

  private String asEtl(String source) {
    return alice
        .pipelines
        .create(
            alice
                .spec(schema, source)
                .withConfiguration(Map.of("salt", "{{secrets/" + scope + "/salt}}")),
            Saving.as("etl"))
        .id();
  }
}
