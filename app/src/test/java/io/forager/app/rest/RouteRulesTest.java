package io.forager.app.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.forager.app.http.Route;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.access.Principals;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.UpdateRequest;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds every route to a rule: a route that {@code calls.txt} lacks fails here. */
class RouteRulesTest {
  private record Call(int strangersStatus, String method, String address, String body) {
    boolean isOf(Route route) {
      return method.equals(route.method())
          && address.split("\\?", 2)[0].matches(route.path().replaceAll("\\{\\w+}", "[^/]+"));
    }
  }

  private static TestSite site;

  @BeforeAll
  static void start(@TempDir Path home) {
    site = new TestSite(home, Map.of());
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void onlyTheReferenceAndOAuthNeedNoSignIn() throws Exception {
    assertThat(site.routes.stream().filter(route -> !route.needsSignIn()).map(Route::path))
        .allMatch(path -> path.matches("/oidc/.*|/api/docs.*|/api/openapi.json"));
    for (Call call : calls()) {
      assertThat(site.send(null, call.method, call.address, call.body).statusCode())
          .as(call.address)
          .isEqualTo(401);
    }
  }

  @Test
  void eachRouteHasARuleAndACall() throws IOException {
    List<Call> calls = calls();
    assertThat(site.routes.stream().map(Route::toString)).doesNotHaveDuplicates();
    assertThat(site.routes)
        .filteredOn(Route::needsSignIn)
        .allSatisfy(
            route -> {
              assertThat(route.rule()).isNotBlank();
              assertThat(calls).as("a call of %s", route).anyMatch(call -> call.isOf(route));
            });
  }

  @Test
  void anAdminMayMakeEachCallAndAStrangerOnlyTheOpenOnes() throws Exception {
    site.administer(
        """
        CREATE USER stranger; CREATE USER ann; CREATE GROUP team; CREATE SERVICE PRINCIPAL etl;
        CREATE CATALOG shop; CREATE SCHEMA shop.s; CREATE TABLE shop.s.t (id INT)
        """);
    Pipelines pipelines = Pipelines.of(site.catalog());
    String pipeline =
        pipelines
            .create(PipelineSpec.of("p", DatabaseName.DEFAULT, List.of()), Pipelines.Saving.PLAIN)
            .id();
    String update = pipelines.start(pipeline, UpdateRequest.NORMAL);
    pipelines.stop(pipeline);
    Map<String, String> values = new HashMap<>(Map.of("pipeline", pipeline, "update", update));
    List.of("ann", "team", "etl").forEach(name -> values.put(name, site.id(name)));
    Principals principals = site.catalog().principals();
    for (String token : List.of("firstToken", "secondToken", "secret")) {
      values.put(token, "" + principals.issueToken("etl", 3600, "OAuth secret").token().id());
    }
    Map<String, String> tokens =
        Map.of("stranger", site.token("stranger"), "admin", site.token("admin"));
    for (Call call : calls()) {
      for (String caller : List.of("stranger", "admin")) {
        values.put("caller", caller);
        TestSite.Reply reply =
            site.call(
                tokens.get(caller),
                call.method,
                fill(call.address, values),
                fill(call.body, values));
        assertThat(reply.status())
            .as("%s by %s: %s", call, caller, reply.json())
            .isEqualTo(caller.equals("admin") ? 200 : call.strangersStatus);
        if (reply.status() == 403) {
          assertThat(reply.json().get("error_code").asText()).isEqualTo("PERMISSION_DENIED");
          assertThat(reply.message()).contains("PERMISSION_DENIED");
        }
      }
    }
  }

  @Test
  void theReferenceDescribesEachRouteAndAsksNothingOfOtherHosts() throws Exception {
    JsonNode document = site.call("", "GET", "/api/openapi.json", "").json();
    HttpResponse<String> page = site.send(null, "GET", "/api/docs", "");
    for (Route route : site.routes.stream().filter(Route::needsSignIn).toList()) {
      JsonNode operation =
          document.get("paths").get(route.path()).get(route.method().toLowerCase(Locale.ROOT));
      assertThat(operation.get("description").asText()).contains(route.rule());
      assertThat(page.body()).contains(route.path());
    }
    assertThat(document.findValuesAsText("operationId")).doesNotHaveDuplicates();
    assertThat(document.findValues("$ref"))
        .filteredOn(JsonNode::isTextual)
        .isNotEmpty()
        .allMatch(reference -> document.at(reference.asText().substring(1)).has("properties"));
    assertThat(document.at("/components/schemas/NewAcl/required").toString())
        .isEqualTo("[\"scope\",\"principal\",\"permission\"]");
    assertThat(page.body()).doesNotContain("//", "<script");
    assertThat(site.send(null, "GET", "/api/docs/style.css", "").body())
        .contains("summary")
        .doesNotContain("url(", "@import");
  }

  private static String fill(String text, Map<String, String> values) {
    return Pattern.compile("\\$(\\w+)").matcher(text).replaceAll(name -> values.get(name.group(1)));
  }

  private static List<Call> calls() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/io/forager/app/rest/calls.txt")).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> (line + " ").split(" ", 4))
        .map(parts -> new Call(Integer.parseInt(parts[0]), parts[1], parts[2], parts[3].strip()))
        .toList();
  }
}
