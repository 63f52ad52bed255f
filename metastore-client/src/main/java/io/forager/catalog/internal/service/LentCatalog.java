package io.forager.catalog.internal.service;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Catalog;
import io.forager.catalog.CommittedWrites;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * A catalog that one process lends to another over a channel. The borrower acts as the lender's
 * caller, for as long as the lender lets it, and holds no credential.
 */
public final class LentCatalog {
  /** What is asked of the lender, although {@link Catalog} has a default for it. */
  public interface Borrowed extends Catalog, ServiceSource {
    @Override
    CommittedWrites committedWrites(Table table);
  }

  private LentCatalog() {}

  /** {@code aliases} gives the table that a name stands for. */
  public static ChannelServer lend(Catalog catalog, UnaryOperator<TableName> aliases, Path socket)
      throws IOException {
    Catalog aliased =
        Proxies.of(
            Catalog.class,
            (method, arguments) ->
                method.getName().equals("table")
                        && arguments.length == 1
                        && arguments[0] instanceof TableName name
                    ? catalog.table(aliases.apply(name))
                    : Proxies.invoke(catalog, method, arguments));
    ServiceSource services =
        Proxies.of(ServiceSource.class, (isForager, none) -> ServiceSource.isForager(catalog));
    return new ChannelServer(
        socket,
        type -> {
          if (type == Catalog.class) {
            return aliased;
          }
          return type == ServiceSource.class ? services : ServiceSource.of(catalog, type);
        });
  }

  public static Catalog borrow(Path socket) {
    ChannelClient lender =
        new ChannelClient(
            socket,
            cause ->
                new ForagerException(
                    ErrorCode.METASTORE_UNREACHABLE, "The Forager process has ended", cause));
    return Proxies.of(
        Borrowed.class,
        (method, arguments) ->
            switch (method.getName()) {
              case "close" -> null;
              case "service" -> lender.proxy((Class<?>) requireNonNull(arguments[0]));
              case "isForager" -> lender.call(ServiceSource.class, method, arguments);
              case "withRightsOf" ->
                  throw new ForagerException(
                      ErrorCode.UNSUPPORTED, "A lent catalog has only its caller's rights");
              default -> lender.call(Catalog.class, ofCatalog(method), arguments);
            });
  }

  private static Method ofCatalog(Method method) {
    try {
      return Catalog.class.getMethod(method.getName(), method.getParameterTypes());
    } catch (NoSuchMethodException e) {
      throw new LinkageError("A catalog has no " + method, e);
    }
  }
}
