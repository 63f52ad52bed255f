package io.forager.app.query;

import io.forager.app.Context;
import io.forager.app.StoreOptions;
import io.forager.app.output.OutputFormat;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.ByteSizes;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.thrift.PasswordLogin;
import io.forager.scan.Warehouse;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** Where a query finds its tables, what it may use, and how it prints. */
public final class QueryOptions {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /**
   * These come from the environment, since any user of the machine can read a command's options.
   */
  private static final Map<String, String> CREDENTIALS =
      Map.of(
          "FORAGER_USER", PasswordLogin.USER,
          "FORAGER_PASSWORD", PasswordLogin.PASSWORD,
          "FORAGER_TOKEN", PasswordLogin.TOKEN);

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of: ${COMPLETION-CANDIDATES}. Default: table.")
  private OutputFormat format = OutputFormat.TABLE;

  @Option(
      names = "--metastore",
      paramLabel = "URIS",
      description = "Uses this metastore, as thrift://HOST:PORT[,...], in place of the home's.")
  private @Nullable String metastore;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = ThreadCount.class,
      description = "Default: all cores.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = MemorySize.class,
      description = "The engine's budget, such as 512m or 2g. Default: most of the heap.")
  private long memory = HEAP * 6 / 10;

  @Option(
      names = "--as",
      paramLabel = "NAME",
      description = "Acts as this principal, with its grants, filters and masks. Default: admin.")
  private @Nullable String principal;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  @Mixin private StoreOptions store = new StoreOptions();

  public OutputFormat format() {
    return format;
  }

  Map<String, String> settings() {
    return store.settings();
  }

  public Warehouse open(Context context) {
    Warehouse.Builder builder =
        Warehouse.builder().threads(threads).memory(memory).settings(store.settings());
    if (principal != null) {
      if (metastore != null) {
        throw new ParameterException(
            Objects.requireNonNull(command).commandLine(),
            "--as needs a home, and cannot be used with --metastore");
      }
      builder.setting(HomeSignIn.ACT_AS, principal);
    }
    if (metastore == null) {
      return builder.embedded(context.home());
    }
    CREDENTIALS.forEach(
        (variable, setting) ->
            Optional.ofNullable(System.getenv(variable))
                .filter(value -> !store.settings().containsKey(setting))
                .ifPresent(value -> builder.setting(setting, value)));
    return builder.connect(metastore);
  }

  static final class ThreadCount implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("[1-9]\\d{0,3}")) {
        throw new TypeConversionException("'" + text + "' is not a number from 1 to 9999");
      }
      return Integer.valueOf(text);
    }
  }

  static final class MemorySize implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      long bytes;
      try {
        bytes = ByteSizes.parse(text);
      } catch (ForagerException e) {
        throw new TypeConversionException(e.getMessage());
      }
      if (bytes > HEAP) {
        throw new TypeConversionException(
            "%s is more than Java's heap of %d MB; raise that with FORAGER_JAVA_OPTS=-Xmx..."
                .formatted(text, HEAP >> 20));
      }
      return bytes;
    }
  }
}
