package io.forager.compat.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.Keys;

/** Uses the console of {@code demo --serve} as a person would. */
class ConsoleTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @TempDir static Path folder;
  private static Demo demo;
  private static Browser browser;

  @BeforeAll
  static void start() throws IOException, InterruptedException {
    demo = Demo.serve(folder);
    browser = new Browser(folder);
  }

  @AfterAll
  static void stop() {
    Demo server = demo;
    try (server) {
      if (browser != null) {
        browser.close();
      }
    }
  }

  @BeforeEach
  void signInAsAdmin() {
    browser.driver().manage().deleteAllCookies();
    browser.driver().get(demo.url());
    signIn("", demo.adminToken());
  }

  @Test
  void queriesAndShowsAChartAndThePlan() {
    browser.click("SQL Editor");
    browser.type("SQL", "SELECT * FROM demo.cu");
    browser.see("[role=option]", "customers");

    run("USE demo; SELECT dt, count(*) n FROM orders GROUP BY dt ORDER BY dt");
    browser.see("tbody", "2027-01-03");
    browser.click("Chart");
    browser.see(".chart rect", "2027-01-02: 10000");
    browser.click("Plan");
    browser.see(".graph .node", "demo.orders");

    run("SELECT sum(hash(id)) FROM range(1000000000000)");
    browser.await("the cancel to arrive", ConsoleTest::cancel);
    browser.see(".failure", "cancelled");
  }

  private static boolean cancel() {
    browser.driver().executeScript("document.querySelector('.page-header button').click()");
    return !browser.texts(".failure").isEmpty();
  }

  @Test
  void downloadsCellsAsText() throws IOException {
    run("SELECT '=1+1' AS formula, 9007199254740993 AS exact");
    browser.see("tbody", "9007199254740993");
    assertThat(download()).isEqualTo("\uFEFF\"formula\",\"exact\"\n\"'=1+1\",9007199254740993\n");

    run("SELECT id FROM range(12000)");
    browser.see(".output", "First 10,000 rows");
    assertThat(download().lines()).hasSize(12_001);
  }

  @Test
  void sharesAPipelineRunsItAndChangesItsOwner() {
    createPipeline("daily", "CREATE OR REFRESH MATERIALIZED VIEW daily AS SELECT * FROM range(7)");
    String page = browser.driver().getCurrentUrl();
    share("alice", "Can Run");
    browser.awaitNo("dialog");

    switchTo("bob", demo.bobToken());
    browser.driver().get(page);
    browser.see("main", "Pipeline not available");

    switchTo("alice", demo.aliceToken());
    browser.click("Start");
    browser.see(".page-header", "Completed");
    browser.see(".graph .node", "7 rows");
    browser.see("tbody", "7 rows written");
    assertThat(browser.texts(".page-header button")).doesNotContain("Share");
    browser.click("Logs");
    browser.see("main", "The logs are restricted");

    switchTo("admin", demo.adminToken());
    browser.click("Edit");
    browser.type(
        "SQL source", "CREATE OR REFRESH MATERIALIZED VIEW daily AS SELECT * FROM range(9)");
    browser.click("Save");
    browser.click("Start");
    browser.see(".graph .node", "9 rows");
    share("alice", "Can Manage");
    browser.awaitNo("dialog");

    switchTo("alice", demo.aliceToken());
    share("alice", "Is Owner");
    browser.see("dialog .failure", "PERMISSION_DENIED");
    browser.click("Cancel");

    switchTo("admin", demo.adminToken());
    share("bob", "Is Owner");
    browser.see("aside", "Owner\nbob");
  }

  @Test
  void browsesUnderTheUsersGrantsAndMasks() {
    browser.click("Principals");
    browser.click("Add user");
    browser.type("Name", "carol");
    browser.type("Password", "correct horse");
    browser.click("Create");
    browser.see("tbody", "carol");

    browser.click("Sign out");
    browser.type("User name", "carol");
    browser.type("Password or token", "wrong horse", Keys.ENTER);
    browser.see(".failure", "wrong");
    signIn("carol", "correct horse");
    browser.driver().get(demo.url() + "/#/catalog/main/sales/top_customers");
    browser.see(".summary", "Pipeline not available");
    assertThat(browser.texts(".tree a")).doesNotContain("orders");
    browser.click("Sample rows");
    browser.see("tbody", "***");
    browser.click("Lineage");
    browser.see(".graph .node", "hive.demo");
    browser.click("Audit");
    browser.see("main", "You may not read the audit trail");
  }

  @Test
  void keepsASecretOutOfSight() {
    browser.click("Secrets");
    browser.click("Create scope");
    browser.type("Name", "billing");
    browser.click("Create");
    browser.click("Add secret");
    browser.type("Key", "salt");
    browser.type("Value", "pepper-and-salt");
    browser.click("Save");
    browser.see("tbody", "salt");

    run("SELECT secret('billing', 'salt') AS value");
    browser.see(".output tbody", "[REDACTED]");
  }

  @Test
  void showsNamesAndValuesAsText() {
    run(
        "CREATE TABLE main.sales.odd (`%1$s` STRING) COMMENT '%1$s'; SELECT '%1$s' AS `%1$s`"
            .formatted(MARKUP));
    seeAsText("td");
    seeAsText("th");
    browser.driver().get(demo.url() + "/#/catalog/main/sales/odd");
    seeAsText(".page-title");
    seeAsText("td");

    createPipeline(MARKUP, "SELECT `" + MARKUP);
    seeAsText("h1");
    browser.click("Share");
    seeAsText("dialog h2");
    browser.click("Cancel");
    browser.click("Audit");
    seeAsText("td");
  }

  @Test
  void refusesAForgedRequest() throws IOException, InterruptedException {
    Cookie cookie = browser.driver().manage().getCookies().iterator().next();
    assertThat(cookie.isHttpOnly()).isTrue();
    assertThat(cookie.getSameSite()).isEqualTo("Strict");
    String pair = cookie.getName() + "=" + cookie.getValue();
    String proof = (String) browser.driver().executeScript("return localStorage['forager.csrf']");
    String create = "/api/2.0/secrets/scopes/create";
    String scope = "{\"scope\":\"forged\"}";
    String header = "X-Forager-Csrf";

    assertThat(post(create, scope, "Cookie", pair)).isEqualTo(403);
    assertThat(post(create, scope, "Cookie", pair, header, "guess")).isEqualTo(403);
    assertThat(post(create, scope, "Cookie", pair, header, proof, "Sec-Fetch-Site", "same-site"))
        .isEqualTo(403);
    assertThat(post(create, scope, header, proof)).isEqualTo(401);
    String signIn = "{\"secret\":\"" + demo.bobToken() + "\"}";
    assertThat(post("/console/session", signIn, "Content-Type", "text/plain")).isEqualTo(403);
    // It would be a conflict if one of those had made the scope.
    assertThat(post(create, scope, "Cookie", pair, header, proof)).isEqualTo(200);

    browser.click("Sign out");
    browser.see("button", "Sign in");
    assertThat(post(create, scope, "Cookie", pair, header, proof)).isEqualTo(401);
  }

  private static int post(String path, String body, String... headers)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(demo.url() + path))
            .headers(headers)
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    return HttpClient.newHttpClient()
        .send(request, HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }

  private static void seeAsText(String selector) {
    browser.see(selector, MARKUP);
    assertThat(browser.texts("main img, dialog img")).isEmpty();
  }

  private static void signIn(String user, String secret) {
    browser.type("User name", user);
    browser.type("Password or token", secret, Keys.ENTER);
    browser.see(".account", user);
  }

  private static void switchTo(String user, String token) {
    browser.click("Sign out");
    signIn(user, token);
  }

  private static void run(String sql) {
    browser.click("SQL Editor");
    browser.type("SQL", sql);
    browser.click("Run");
  }

  private static String download() throws IOException {
    Path file = folder.resolve("result.csv");
    browser.click("Download CSV");
    browser.await("the download", () -> file.toFile().length() > 0);
    String text = Files.readString(file);
    Files.delete(file);
    return text;
  }

  private static void createPipeline(String name, String source) {
    browser.click("Jobs & Pipelines");
    browser.click("Create pipeline");
    browser.type("Name", name);
    browser.type("Schema", "sales");
    browser.type("SQL source", source);
    browser.click("Create");
    browser.see(".page-header", "Never run");
  }

  private static void share(String principal, String level) {
    browser.click("Share");
    browser.type("Principal", principal);
    browser.choose("Level", level);
    browser.click("Add");
    browser.click("Save");
  }
}
