package io.forager.metastore.internal.store;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.jdo.JDOException;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.sql.DataSource;
import org.datanucleus.PropertyNames;
import org.datanucleus.api.jdo.JDOPersistenceManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * DataNucleus, working on a transaction's own connection, so that entities and batches commit as
 * one.
 */
final class Entities implements AutoCloseable {
  /** The transaction controls these, so DataNucleus's calls of them are ignored. */
  private static final Set<String> OWNED_BY_TRANSACTION =
      Set.of("close", "commit", "rollback", "setAutoCommit", "setTransactionIsolation");

  private static final ThreadLocal<Connection> LENT = new ThreadLocal<>();

  private @Nullable PersistenceManagerFactory factory;

  /** Entities are valid only within {@code work}. */
  <T> T apply(Sql sql, Function<PersistenceManager, T> work) {
    LENT.set(lend(sql.connection()));
    try (PersistenceManager manager = factory().getPersistenceManager()) {
      javax.jdo.Transaction unit = manager.currentTransaction();
      try {
        unit.begin();
        T result = work.apply(manager);
        unit.commit();
        return result;
      } finally {
        if (unit.isActive()) {
          unit.rollback();
        }
      }
    } catch (JDOException e) {
      throw new DatabaseFailure(e);
    } finally {
      LENT.remove();
    }
  }

  /** Converts the entities that a JDOQL filter selects; its parameters are taken in order. */
  <E, T> List<T> find(
      Sql sql, Class<E> type, String filter, Function<E, T> converter, Object... parameters) {
    return apply(
        sql,
        manager ->
            manager.newQuery(type, filter).setParameters(parameters).executeList().stream()
                .map(converter)
                .toList());
  }

  void insert(Sql sql, Object entity) {
    apply(sql, manager -> manager.makePersistent(entity));
  }

  <E> void update(Sql sql, Class<E> type, String filter, Consumer<E> change, Object... parameters) {
    find(
        sql,
        type,
        filter,
        entity -> {
          change.accept(entity);
          return entity;
        },
        parameters);
  }

  <E> void delete(Sql sql, Class<E> type, String filter, Object... parameters) {
    apply(
        sql,
        manager -> {
          List<E> doomed = manager.newQuery(type, filter).setParameters(parameters).executeList();
          manager.deletePersistentAll(List.copyOf(doomed));
          return true;
        });
  }

  private synchronized PersistenceManagerFactory factory() {
    if (factory == null) {
      Map<String, Object> properties = new HashMap<>();
      properties.put(
          "datanucleus.ConnectionFactory",
          proxy(
              DataSource.class,
              (self, method, arguments) ->
                  switch (method.getName()) {
                    case "getConnection" -> LENT.get();
                    case "hashCode" -> System.identityHashCode(self);
                    case "equals" -> self == arguments[0];
                    default -> null;
                  }));
      properties.put("datanucleus.primaryClassLoader", Entities.class.getClassLoader());
      properties.put(
          PropertyNames.PROPERTY_PLUGIN_REGISTRY_CLASSNAME, NestedJarPlugins.class.getName());
      properties.put("datanucleus.cache.level2.type", "none");
      properties.put("datanucleus.cache.queryResults.type", "none");
      properties.put("datanucleus.identifier.case", "LowerCase");
      properties.put("datanucleus.metadata.allowXML", "false");
      properties.put("datanucleus.validation.mode", "none");
      properties.put("datanucleus.manageRelationships", "false");
      properties.put("datanucleus.persistenceByReachabilityAtCommit", "false");
      properties.put("datanucleus.rdbms.initializeColumnInfo", "NONE");
      properties.put("datanucleus.rdbms.checkExistTablesOrViews", "false");
      factory = JDOPersistenceManagerFactory.getPersistenceManagerFactory(properties);
    }
    return factory;
  }

  private static Connection lend(Connection connection) {
    return proxy(
        Connection.class,
        (self, method, arguments) -> {
          if (OWNED_BY_TRANSACTION.contains(method.getName())) {
            return null;
          }
          try {
            // PostgreSQL's driver would ask the server for the isolation level.
            return method.getName().equals("getTransactionIsolation")
                ? Connection.TRANSACTION_READ_COMMITTED
                : method.invoke(connection, arguments);
          } catch (InvocationTargetException e) {
            throw requireNonNullElse(e.getCause(), e);
          }
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Entities.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Override
  public synchronized void close() {
    if (factory != null) {
      factory.close();
    }
  }
}
