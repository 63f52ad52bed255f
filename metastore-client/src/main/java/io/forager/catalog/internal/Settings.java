package io.forager.catalog.internal;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.io.IOException;
import java.net.URL;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Hadoop's and Hive's settings: their site files, under a caller's own overrides. */
public final class Settings {
  /** If false, no {@code *-site.xml} file is searched for. */
  public static final String SITE_FILES = "forager.site.files";

  private static final String CREDENTIAL_PROVIDERS = "hadoop.security.credential.provider.path";
  private static final Pattern DURATION = Pattern.compile("(\\d{1,9})\\s*(ms|s|m|h|d|$)[a-z]*");

  private final Map<String, String> overrides;
  private final List<URL> siteFiles;
  private @Nullable Configuration hadoop;

  public Settings(Map<String, String> overrides) {
    this(overrides, SiteFiles::forClient);
  }

  private Settings(Map<String, String> overrides, Function<SiteFiles, List<URL>> search) {
    this.overrides = Map.copyOf(overrides);
    this.siteFiles =
        "false".equals(overrides.get(SITE_FILES))
            ? List.of()
            : search.apply(SiteFiles.ofThisProcess());
  }

  /** The settings of a metastore of Forager's own. */
  public static Settings forHome(Map<String, String> overrides) {
    return new Settings(overrides, SiteFiles::forHome);
  }

  public Map<String, String> overrides() {
    return overrides;
  }

  /**
   * The first of these settings that has a value. Hadoop is loaded only if there are site files.
   */
  public Optional<String> get(String... names) {
    Optional<String> overridden = first(overrides::get, names);

    return overridden.isEmpty() && !siteFiles.isEmpty() ? first(hadoop()::get, names) : overridden;
  }

  /**
   * A metastore setting, which Hive spells both {@code metastore.X} and {@code hive.metastore.X}.
   */
  public Optional<String> metastore(String name) {
    return get("metastore." + name, "hive.metastore." + name);
  }

  public boolean metastoreFlag(String name, boolean otherwise) {
    return metastore(name).map(Boolean::parseBoolean).orElse(otherwise);
  }

  /** A password, exactly as it is given, or from one of Hadoop's credential providers. */
  public Optional<String> secret(String... names) {
    boolean asksHadoop = !siteFiles.isEmpty() || overrides.containsKey(CREDENTIAL_PROVIDERS);
    return Stream.concat(
            Stream.of(names).map(overrides::get),
            asksHadoop ? Stream.of(names).map(this::hadoopSecret) : Stream.empty())
        .filter(value -> value != null && !value.isEmpty())
        .findFirst();
  }

  private String hadoopSecret(String name) {
    try {
      char[] secret = hadoop().getPassword(name);
      return secret == null ? "" : new String(secret);
    } catch (IOException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "Cannot read " + name + " from its credential provider: " + e,
          e);
    }
  }

  /** Reads one of Hive's times, such as {@code 300s} or {@code 5min}. A bare number is seconds. */
  public Optional<Duration> duration(String... names) {
    return get(names)
        .map(
            text ->
                parseDuration(text)
                    .orElseThrow(
                        () ->
                            new ForagerException(
                                ErrorCode.INVALID_ARGUMENT,
                                "Setting "
                                    + names[0]
                                    + " is '"
                                    + text
                                    + "', which is not a time such as 300s")));
  }

  /** Empty if the text is no such time. */
  public static Optional<Duration> parseDuration(String text) {
    Matcher parts = DURATION.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return Optional.empty();
    }
    ChronoUnit unit =
        switch (parts.group(2)) {
          case "ms" -> ChronoUnit.MILLIS;
          case "m" -> ChronoUnit.MINUTES;
          case "h" -> ChronoUnit.HOURS;
          case "d" -> ChronoUnit.DAYS;
          default -> ChronoUnit.SECONDS;
        };
    return Optional.of(Duration.of(Long.parseLong(parts.group(1)), unit));
  }

  private static Optional<String> first(
      Function<String, @Nullable String> source, String... names) {
    for (String name : names) {
      String value = source.apply(name);
      if (value != null && !value.isBlank()) {
        return Optional.of(value.strip());
      }
    }
    return Optional.empty();
  }

  /** Built at the first call, since loading Hadoop is slow and local files do without it. */
  public synchronized Configuration hadoop() {
    if (hadoop == null) {
      Configuration configuration = new Configuration();
      siteFiles.forEach(configuration::addResource);
      overrides.forEach(configuration::set);
      hadoop = configuration;
    }
    return hadoop;
  }
}
