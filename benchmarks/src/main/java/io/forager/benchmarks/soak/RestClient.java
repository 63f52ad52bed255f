package io.forager.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;

/** Calls the server's HTTP port as its admin. */
final class RestClient {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String API = "/api/2.0/";

  private final Addresses server;

  RestClient(Addresses server) {
    this.server = server;
  }

  boolean isHealthy() {
    try {
      return open("/health").getResponseCode() == HttpURLConnection.HTTP_OK;
    } catch (IOException notYet) {
      return false;
    }
  }

  JsonNode get(String path) throws IOException {
    return answer(open(API + path));
  }

  JsonNode post(String path, Map<String, ?> body) throws IOException {
    byte[] bytes = JSON.writeValueAsBytes(body);
    HttpURLConnection call = open(API + path);
    call.setDoOutput(true);
    // A streamed request is never sent a second time.
    call.setFixedLengthStreamingMode(bytes.length);
    call.setRequestProperty("Content-Type", "application/json");
    try (OutputStream request = call.getOutputStream()) {
      request.write(bytes);
    }
    return answer(call);
  }

  private HttpURLConnection open(String path) throws IOException {
    HttpURLConnection call =
        (HttpURLConnection)
            URI.create("http://127.0.0.1:" + server.http() + path).toURL().openConnection();
    call.setRequestProperty("Authorization", "Bearer " + server.token());
    return call;
  }

  private static JsonNode answer(HttpURLConnection call) throws IOException {
    int status = call.getResponseCode();
    boolean ok = status == HttpURLConnection.HTTP_OK;
    try (InputStream body = ok ? call.getInputStream() : call.getErrorStream()) {
      if (!ok) {
        throw new IOException(
            status + " " + (body == null ? "" : new String(body.readAllBytes(), UTF_8)));
      }
      return JSON.readTree(body);
    }
  }
}
