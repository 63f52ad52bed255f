package io.forager.metastore.internal.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Catalog;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.access.AuditRecord;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.access.Token;
import io.forager.metastore.internal.model.Caller;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignInTest extends HomeFixture {
  private static final String HOST = "127.0.0.1";

  @Test
  void aPasswordSignsInItsUserAndIsStoredNowhere() throws IOException {
    String password = "correct horse";
    admin.principals().create(Principal.Kind.USER, "Ann", password);
    String token = admin.principals().createToken("ann", 60, "");
    assertThat(signIn("ann", password).name()).isEqualTo("Ann");
    assertThat(signIn("token", token).name()).isEqualTo("Ann");
    refused("name or password is wrong", () -> signIn("ann", "wrong horse"));
    refused("name or password is wrong", () -> signIn(password, "ann"));

    assertThat(admin.governance().audit(0, Long.MAX_VALUE))
        .filteredOn(record -> record.action().equals("SIGN_IN"))
        .extracting(record -> record.principal() + " " + record.allowed())
        .contains("Ann true", "Ann false", "unknown false");
    try (Stream<Path> files = Files.list(home.resolve("metastore"))) {
      for (Path file : files.toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .doesNotContain(password, "wrong horse", token);
      }
    }

    admin.principals().setPassword("ann", null);
    refused("name or password is wrong", () -> signIn("ann", password));
  }

  @Test
  void guessingIsCutOffAtTheGuessersAddressFirst() {
    PasswordCheck check = new PasswordCheck();
    String hash = Secrets.hashPassword("right");
    for (int i = 0; i < 5; i++) {
      assertThat(check.check("Bob", "", hash, "far")).isEqualTo(PasswordCheck.Outcome.WRONG);
    }
    assertThat(check.check("bob", "right", hash, "far"))
        .isEqualTo(PasswordCheck.Outcome.TOO_MANY_FAILURES);
    assertThat(check.check("bob", "right", hash, "near")).isEqualTo(PasswordCheck.Outcome.RIGHT);
  }

  @Test
  void guessesAreAlsoCountedByUserAndByAddressForAMinute() {
    AtomicLong nanos = new AtomicLong();
    SignInLimits limits = new SignInLimits(nanos::get);
    IntStream.range(0, 30).forEach(i -> limits.failed("target", "host" + i));
    IntStream.range(0, 100).forEach(i -> limits.failed("user" + i, "sprayer"));
    assertThat(
            List.of(
                limits.blocks("target", "other"),
                limits.blocks("other", "sprayer"),
                limits.blocks("other", "other")))
        .containsExactly(true, true, false);
    nanos.addAndGet(SignInLimits.MEMORY.toNanos());
    assertThat(limits.blocks("target", "sprayer")).isFalse();
  }

  @Test
  void revokingDisablingOrDroppingEndsOpenSessions() {
    Principals principals = admin.principals();
    principals.create(Principal.Kind.SERVICE_PRINCIPAL, "etl", null);
    String first = principals.createToken("etl", 60, "first");
    String second = principals.createToken("etl", 60, "second");
    Catalog byFirst = catalog(signIn("", first));
    Catalog bySecond = catalog(signIn("etl", second));
    refused("token is wrong", () -> signIn("admin", first));

    byFirst.principals().revokeToken(byFirst.principals().tokens().get(0).id());
    refused("revoked", () -> byFirst.tableNames(DatabaseName.DEFAULT));
    refused("revoked", () -> signIn("", first));
    assertThat(bySecond.principals().tokens()).extracting(Token::comment).containsExactly("second");

    principals.setActive(Principal.Kind.SERVICE_PRINCIPAL, "etl", false);
    refused("revoked", () -> bySecond.tableNames(DatabaseName.DEFAULT));
    refused("revoked", () -> signIn("", second));
    principals.setActive(Principal.Kind.SERVICE_PRINCIPAL, "etl", true);
    assertThat(signIn("", second).name()).isEqualTo("etl");

    principals.drop(Principal.Kind.SERVICE_PRINCIPAL, "etl");
    principals.create(Principal.Kind.SERVICE_PRINCIPAL, "etl", null);
    refused("revoked", () -> bySecond.tableNames(DatabaseName.DEFAULT));
    refused("revoked", () -> signIn("", second));
  }

  @Test
  void aTokenExpiresAndCannotMakeItselfALongerOne() throws InterruptedException {
    user("brief");
    Principals own =
        catalog(signIn("", admin.principals().createToken("brief", 1000, ""))).principals();
    own.createToken("brief", 100_000, "");
    assertThat(own.tokens().stream().map(Token::expiresMillis).distinct()).hasSize(1);

    String token = admin.principals().createToken("brief", 1, "");
    Thread.sleep(1001);
    refused("expired", () -> signIn("", token));
  }

  @Test
  void aVouchedUserIsRegisteredAndTakesItsGroupsButNoAdminRole() {
    admin.principals().create(Principal.Kind.GROUP, "analysts", null);
    admin
        .governance()
        .grant(List.of(new Grant("analysts", Privilege.USE_CATALOG, Securable.catalog("main"))));
    Catalog catalog =
        catalog(
            metastore
                .authenticator()
                .vouchedFor("kim", List.of("Analysts", "admins", "metastore_admins"), HOST));
    assertThat(catalog.catalogNames()).contains("main");
    assertThat(catalog.permissions().identity().groups())
        .containsExactlyInAnyOrder("analysts", "users");
    assertFails(
        ErrorCode.PERMISSION_DENIED,
        "admins",
        () -> catalog.principals().create(Principal.Kind.GROUP, "own", null));
    refused("may not sign in", () -> metastore.authenticator().vouchedFor("Kim", List.of(), HOST));
    refused(
        "may not sign in", () -> metastore.authenticator().vouchedFor("analysts", List.of(), HOST));
  }

  @Test
  void aFloodOfRefusalsIsCountedAndLeavesRoomForPrincipals() {
    long start = System.currentTimeMillis();
    Caller named = user("noticed");
    for (int i = 0; i < 5_000; i++) {
      metastore.authenticator().audit(Caller.named("guest" + i), "FLOOD", false, "");
      metastore.authenticator().audit(named, "FLOOD", false, "");
    }
    Map<Boolean, Long> counts =
        admin.governance().audit(start, Long.MAX_VALUE).stream()
            .filter(record -> record.action().matches("FLOOD|AUDIT_OVERFLOW"))
            .collect(
                Collectors.partitioningBy(
                    record -> record.principal().equals("noticed"),
                    Collectors.summingLong(AuditRecord::occurrences)));
    assertThat(counts).containsEntry(true, 5_000L).containsEntry(false, 5_000L);
  }

  private Caller signIn(String user, String secret) {
    return metastore.authenticator().signIn(user, secret, HOST);
  }

  private static void refused(String message, Runnable call) {
    assertFails(ErrorCode.AUTHENTICATION_FAILED, message, call);
  }
}
