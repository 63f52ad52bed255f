package io.forager.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts, reads, lists and deletes secrets. */
final class RestCalls implements Job {
  private static final String SCOPE = "soak";
  private static final int KEPT = 5;

  private final RestClient rest;
  private final Ledger ledger = new Ledger("Secrets");

  RestCalls(RestClient rest) throws IOException {
    this.rest = rest;
    rest.post("secrets/scopes/create", Map.of("scope", SCOPE));
  }

  @Override
  public void step(int number) throws Exception {
    ledger.add(
        number,
        () ->
            rest.post(
                "secrets/put",
                Map.of("scope", SCOPE, "key", "" + number, "string_value", value(number))));
    for (int old : check().stream().filter(other -> other <= number - KEPT).toList()) {
      ledger.remove(
          old, () -> rest.post("secrets/delete", Map.of("scope", SCOPE, "key", "" + old)));
    }
  }

  @Override
  public void checkAll() throws IOException {
    check();
  }

  private List<Integer> check() throws IOException {
    List<Integer> found = new ArrayList<>();
    for (JsonNode secret : rest.get("secrets/list?scope=" + SCOPE).path("secrets")) {
      int number = secret.path("key").asInt();
      byte[] value =
          rest.get("secrets/get?scope=" + SCOPE + "&key=" + number).path("value").binaryValue();
      WrongAnswer.unless(
          new String(value, UTF_8).equals(value(number)), "Secret " + number + " has changed");
      found.add(number);
    }
    ledger.check(0, found);
    return found;
  }

  private static String value(int number) {
    return "the value of secret " + number;
  }
}
