package io.forager.app.secret;

import io.forager.app.Context;
import io.forager.app.output.Shown;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.secret.Secrets;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The subcommands on the secrets in a scope. */
final class SecretValues {
  private SecretValues() {}

  @Command(
      name = "put",
      aliases = "put-secret",
      description = {
        "Stores a secret, from a prompt or standard input.",
        "A value of one line loses its line's end."
      })
  static final class Put extends SecretAction.OnKey {
    /** Room for a line's end, and for seeing that there is too much. */
    private static final int MOST_READ = Secrets.MAX_VALUE_BYTES + 3;

    private static final Pattern ONE_LINE = Pattern.compile("([^\\p{Cntrl}\\uFFFD]*)\\r?\\n");

    static final class Source {
      @Option(
          names = "--file",
          paramLabel = "FILE",
          description = "Takes a file's bytes as they are.")
      private @Nullable Path file;

      @Option(
          names = "--string-value",
          paramLabel = "TEXT",
          description = "Other users of this host can see it while the command runs.")
      private @Nullable String text;
    }

    @ArgGroup private Source source = new Source();
    private byte[] value = {};

    Put(Context context) {
      super(context);
    }

    @Override
    void prepare() throws IOException {
      value = read();
      if (value.length == 0 && source.text == null) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT,
            "The value is empty. If that is meant, give --string-value ''");
      }
      if (value.length > Secrets.MAX_VALUE_BYTES) {
        throw new ForagerException(
            ErrorCode.LIMIT_EXCEEDED,
            "A secret has at most %,d bytes".formatted(Secrets.MAX_VALUE_BYTES));
      }
    }

    @Override
    void run(Secrets secrets) {
      secrets.put(scope, key, value);
    }

    private byte[] read() throws IOException {
      if (source.text != null) {
        return source.text.getBytes(StandardCharsets.UTF_8);
      }
      if (source.file != null) {
        try (InputStream in = Files.newInputStream(source.file)) {
          return in.readNBytes(MOST_READ);
        }
      }
      Console terminal = context.isOnTerminal() ? System.console() : null;
      if (terminal != null) {
        char[] typed = terminal.readPassword("Value: ");
        return typed == null ? new byte[0] : new String(typed).getBytes(StandardCharsets.UTF_8);
      }
      byte[] piped = context.input().readNBytes(MOST_READ);
      Matcher line = ONE_LINE.matcher(new String(piped, StandardCharsets.UTF_8));
      return line.matches() ? line.group(1).getBytes(StandardCharsets.UTF_8) : piped;
    }
  }

  @Command(
      name = "get",
      aliases = "get-secret",
      description = "Writes a secret's bytes, and nothing else.")
  static final class Get extends SecretAction.OnKey {
    Get(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) throws IOException {
      context.output().write(secrets.getBytes(scope, key));
    }
  }

  @Command(name = "delete", aliases = "delete-secret", description = "Deletes a secret.")
  static final class Delete extends SecretAction.OnKey {
    Delete(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) {
      secrets.delete(scope, key);
    }
  }

  @Command(name = "list", aliases = "list-secrets", description = "Lists the keys in a scope.")
  static final class ListKeys extends SecretAction.OnScope {
    ListKeys(Context context) {
      super(context);
    }

    @Override
    void run(Secrets secrets) throws IOException {
      print(
          secrets.keys(scope),
          List.of(
              Shown.text("key", Secrets.Key::name),
              Shown.time("updated", Secrets.Key::updatedMillis)));
    }
  }
}
