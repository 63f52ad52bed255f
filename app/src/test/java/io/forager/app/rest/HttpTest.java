package io.forager.app.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.testing.Certificates;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds for every route: credentials, limits, and the errors for bad input. */
class HttpTest {
  private static final String ME = "/api/2.0/preview/scim/v2/Me";

  private static TestSite site;
  private static String token;

  @BeforeAll
  static void start(@TempDir Path home) {
    site = new TestSite(home, Map.of());
    token = site.token("admin");
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          POST pipelines | {"name": "a", | not valid JSON at line 1
          POST pipelines | {"name": "a", "name": "b"} | not valid JSON
          POST pipelines | [] | must be an object
          POST pipelines | null | must be an object
          POST pipelines | {} | Missing required field name
          POST pipelines | {"name": {}} | Field name must be a string
          POST pipelines | {"name": "a", "continuous": "often"} | Field continuous must be true or false
          POST pipelines | {"name": "a", "libraries": [null]} | Missing required field libraries[0]
          POST pipelines | {"name": "a", "libraries": [{"file": {}}]} | field libraries[0].file.path
          POST pipelines | {"name": "a", "libraries": [{"jar": "x"}]} | exactly one of file
          POST pipelines | {"name": "a", "configuration": {"k": null}} | field configuration.k
          POST pipelines | {"name": "a", "run_as": {}} | exactly one of user_name
          POST pipelines | {"name": "a", "run_as": {"user_name": "users"}} | is a group, not a user
          POST pipelines | {"name": "a", "schema": "x", "target": "y"} | schema or target
          POST pipelines | {"name": "a", "filters": {"include": ["x"]}} | Field filters is not supported
          POST pipelines | {"name": "a", "trigger": {"every_seconds": -1}} | schedule
          POST token/create | {"scopes": ["sql"]} | Field scopes is not supported
          POST secrets/put | {"scope": "s", "key": "k"} | exactly one of string_value
          POST secrets/put | {"scope": "s", "key": "k", "bytes_value": "hunter2!"} | must be in base64
          POST secrets/put | {"scope": "s", "key": "k", "string_value": hunter2} | not valid JSON
          POST secrets/acls/put | {"scope": "s", "principal": "p", "permission": "ALL"} | one of [READ, WRITE, MANAGE]
          POST workspace/import | {"path": "/Shared/a", "content": "/w=="} | not text in UTF-8
          POST workspace/import | {"path": "/Shared/a", "language": "PYTHON"} | one of [SQL]
          POST workspace/import | {"path": "/Shared/../a"} | not a source file's path
          GET secrets/list | `` | Missing required parameter scope
          GET pipelines/a%00 | `` | NUL
          GET pipelines?max_results=-1 | `` | not a whole number
          GET pipelines?page_token=x | `` | page_token
          GET pipelines?order_by=size | `` | order_by
          GET pipelines?filter=name+like+'a | `` | Cannot read the filter
          GET pipelines?filter=size%3E1 | `` | Cannot filter by
          GET pipelines/p/events?filter=timestamp%3E'noon' | `` | not a timestamp
          DELETE pipelines/p?cascade=no | `` | neither true nor false
          """)
  void badInputIsNamedButNotQuoted(String call, String body, String message) throws Exception {
    String[] parts = call.split(" ", 2);
    TestSite.Reply reply = site.call(token, parts[0], "/api/2.0/" + parts[1], body);
    assertThat(reply.message()).contains(message).doesNotContain("hunter2");
    assertThat(reply.status()).isEqualTo(400);
    assertThat(reply.json().get("error_code").asText()).isEqualTo("INVALID_PARAMETER_VALUE");
  }

  @Test
  void refusesUnknownPathsOtherMethodsAndLargeBodies() throws Exception {
    assertThat(site.call(token, "GET", "/api/2.0/clusters/list", "").status()).isEqualTo(404);
    assertThat(site.call(token, "PUT", "/api/2.0/pipelines", "").message()).endsWith("GET, POST");
    assertThat(site.call(token, "POST", "/api/2.0/pipelines", " ".repeat(5 << 20)).status())
        .isEqualTo(413);
  }

  @Test
  void refusesALongFilter() throws Exception {
    assertThat(
            site.call(token, "GET", "/api/2.0/pipelines?filter=" + "x".repeat(2001), "").message())
        .contains("at most 2000");
  }

  @Test
  void takesAPasswordAndSlowsItsGuessing() throws Exception {
    site.administer("CREATE USER pat PASSWORD 'a:b'");
    assertThat(site.send(basic("pat:a:b"), "GET", ME, "").body()).contains("\"userName\":\"pat\"");
    for (int i = 0; i < 5; i++) {
      // An empty password is wrong without the slow hash.
      HttpResponse<String> refusal = site.send(basic("pat:"), "GET", ME, "");
      assertThat(refusal.statusCode()).isEqualTo(401);
      assertThat(refusal.headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
    }
    assertThat(site.send(basic("pat:a:b"), "GET", ME, "").body()).contains("Too many");
  }

  @Test
  void manyWrongTokensStopNewSignInsButOneStaleTokenDoesNot(@TempDir Path home) throws Exception {
    try (TestSite own = new TestSite(home, Map.of())) {
      for (int i = 0; i < 110; i++) {
        assertThat(own.call("fgr_stale", "GET", ME, "").status()).isEqualTo(401);
      }
      String known = own.token("admin");
      assertThat(own.call(known, "GET", ME, "").status()).isEqualTo(200);
      for (int i = 0; i < 100; i++) {
        own.call("fgr_" + i, "GET", ME, "");
      }
      assertThat(own.call("fgr_another", "GET", ME, "").status()).isEqualTo(429);
      assertThat(own.call(known, "GET", ME, "").status()).isEqualTo(200);
    }
  }

  @Test
  void speaksTlsWhenTheMetastoreDoes(@TempDir Path folder) throws Exception {
    Path keys = Certificates.selfSigned(folder, "localhost");
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(keys.toFile(), Certificates.PASSWORD.toCharArray()));
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    Map<String, String> settings =
        Map.of(
            "metastore.use.SSL",
            "true",
            "metastore.keystore.path",
            keys.toString(),
            "metastore.keystore.password",
            Certificates.PASSWORD);
    try (TestSite secured = new TestSite(folder.resolve("home"), settings)) {
      String origin = secured.uri().replace("127.0.0.1", "localhost");
      HttpRequest request =
          HttpRequest.newBuilder(
                  URI.create(origin + "/oidc/.well-known/oauth-authorization-server"))
              .build();
      assertThat(
              HttpClient.newBuilder()
                  .sslContext(context)
                  .build()
                  .send(request, HttpResponse.BodyHandlers.ofString())
                  .body())
          .contains("https://localhost:");
    }
  }

  private static String basic(String credentials) {
    return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
  }
}
