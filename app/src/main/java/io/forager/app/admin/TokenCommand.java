package io.forager.app.admin;

import io.forager.app.Context;
import io.forager.app.StoreOptions;
import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.internal.Settings;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Makes an access token, as the home's administrator. */
@Command(
    name = "token",
    description = {
      "Prints a new access token. It cannot be shown again.",
      "In SQL, SHOW TOKENS lists tokens and DROP TOKEN revokes one."
    })
public final class TokenCommand implements Callable<Integer> {
  private final Context context;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      required = true,
      description = "A user or service principal.")
  private String user = "";

  @Option(
      names = "--lifetime",
      paramLabel = "TIME",
      converter = Lifetime.class,
      description = "Such as 30s, 12h or 7d, up to 730d. Default: 90d.")
  private Duration lifetime = Duration.ofDays(90);

  @Option(names = "--comment", paramLabel = "TEXT", description = "What the token is for.")
  private String comment = "";

  @Mixin private StoreOptions store = new StoreOptions();

  public TokenCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    try (Catalog catalog = Catalogs.embedded(context.home(), store.settings())) {
      context.text().println(catalog.principals().createToken(user, lifetime.toSeconds(), comment));
    }
    return 0;
  }

  static final class Lifetime implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return Settings.parseDuration(text)
          .orElseThrow(
              () -> new TypeConversionException("'" + text + "' is not a time such as 12h or 7d"));
    }
  }
}
