package io.forager.scan.internal.commit;

import io.forager.catalog.Catalog;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.commit.Commits;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.service.Proxies;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.scan.internal.exec.Query;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A writer that dies before its n-th step, where a step is any change to a file system or call of
 * the metastore. As after a kill, nothing that it does from then on has any effect.
 */
final class MortalWriter {
  private static final Set<String> CHANGES =
      Set.of("make", "create", "move", "delete", "deleteIfEmpty");

  private static final class Death extends Error {
    private static final long serialVersionUID = 1;
  }

  /** A catalog that reaches Forager's services. */
  public interface ServingCatalog extends Catalog, ServiceSource {}

  private final AtomicInteger stepsLeft;

  MortalWriter(int steps) {
    stepsLeft = new AtomicInteger(steps);
  }

  /** Returns whether the writer lived to the end. */
  boolean run(Words words, Settings settings, FolderStores stores, Consumer<Writes> work) {
    FolderStores mortalStores =
        new FolderStores(settings) {
          @Override
          public FolderStore of(Location location) throws IOException {
            return mortal(FolderStore.class, stores.of(location), CHANGES::contains);
          }
        };
    Commits commits =
        mortal(
            Commits.class,
            ServiceSource.of(words.warehouse().catalog(), Commits.class),
            name -> true);
    Catalog catalog =
        Proxies.of(
            ServingCatalog.class,
            (method, arguments) -> method.getName().equals("service") ? commits : true);
    try (Query query = words.query()) {
      work.accept(
          new Writes(catalog, settings, mortalStores, new ReadSet(query.context().planning())));
      return true;
    } catch (Death killed) {
      return false;
    }
  }

  private <T> T mortal(Class<T> type, T target, Predicate<String> isStep) {
    InvocationHandler handler =
        (self, method, arguments) -> {
          if (method.getName().equals("heartbeat")) {
            return stepsLeft.get() < 0 ? null : call(target, method, arguments);
          }
          if (isStep.test(method.getName()) && stepsLeft.decrementAndGet() < 0) {
            throw new Death();
          }
          return call(target, method, arguments);
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
