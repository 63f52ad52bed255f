package io.forager.pipelines.internal.run;

import io.forager.catalog.Catalog;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.secret.Redaction;
import io.forager.catalog.secret.Secrets;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pipeline's configuration as an update uses it. */
record Configuration(Map<String, String> values) {
  private static final String TRIGGER_INTERVAL = "pipelines.trigger.interval";
  private static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(1);
  private static final Pattern SECRET = Pattern.compile("\\{\\{secrets/([^/}]+)/([^/}]+)}}");

  /**
   * Replaces each {@code {{secrets/scope/key}}}, as the run-as identity, and has its value
   * redacted.
   */
  static Configuration resolve(Update update, Catalog runAs, Redaction redaction) {
    Map<String, String> values = new TreeMap<>(update.spec().configuration());
    values.replaceAll(
        (key, value) ->
            SECRET
                .matcher(value)
                .replaceAll(
                    reference ->
                        Matcher.quoteReplacement(
                            secret(runAs, reference.group(1), reference.group(2), redaction))));
    return new Configuration(values);
  }

  private static String secret(Catalog runAs, String scope, String key, Redaction redaction) {
    byte[] value = Secrets.of(runAs).getBytes(scope, key);
    redaction.hideInParts(value);
    return new String(value, StandardCharsets.UTF_8);
  }

  /** The pause between the rounds of a continuous update. */
  Duration triggerInterval() {
    return new Settings(values).duration(TRIGGER_INTERVAL).orElse(DEFAULT_INTERVAL);
  }
}
