package io.forager.catalog.internal.policy;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's row filter and masks. They stand among its parameters, so that whoever has its
 * definition knows of them, under keys that only {@link Protections} may change.
 *
 * @param masks by column, in lower case
 */
public record Policies(@Nullable Policy filter, Map<String, Policy> masks) {
  public static final Policies NONE = new Policies(null, Map.of());

  private static final String PREFIX = "forager.policy.";
  private static final String FILTER = PREFIX + "filter";
  private static final String MASK = PREFIX + "mask.";

  public Policies {
    masks = Collections.unmodifiableMap(new TreeMap<>(masks));
  }

  public static boolean protect(Table table) {
    for (String key : table.parameters().keySet()) {
      if (isParameter(key)) {
        return true;
      }
    }
    return false;
  }

  public static boolean isParameter(String key) {
    return key.startsWith(PREFIX);
  }

  public static Policies of(Table table) {
    Policies found = NONE;
    for (Map.Entry<String, String> parameter : table.parameters().entrySet()) {
      String key = parameter.getKey();
      if (key.equals(FILTER)) {
        found = found.withFilter(Policy.parse(parameter.getValue()));
      } else if (key.startsWith(MASK)) {
        found = found.withMask(key.substring(MASK.length()), Policy.parse(parameter.getValue()));
      } else if (isParameter(key)) {
        throw new ForagerException(
            ErrorCode.INVALID_OBJECT,
            "The parameter " + key + " of " + table.name() + " is reserved");
      }
    }
    return found;
  }

  /** The table with just these policies. */
  public Table on(Table table) {
    Map<String, String> parameters = new HashMap<>(table.parameters());
    parameters.keySet().removeIf(Policies::isParameter);
    if (filter != null) {
      parameters.put(FILTER, filter.spell());
    }
    masks.forEach((column, mask) -> parameters.put(MASK + column, mask.spell()));
    return table.withParameters(parameters);
  }

  public Policies withFilter(@Nullable Policy changed) {
    return new Policies(changed, masks);
  }

  public Policies withMask(String column, @Nullable Policy mask) {
    Map<String, Policy> changed = new HashMap<>(masks);
    changed.compute(column.toLowerCase(Locale.ROOT), (name, old) -> mask);
    return new Policies(filter, changed);
  }

  /** These, and those of {@code older} that they do not replace. */
  public Policies over(Policies older) {
    Map<String, Policy> all = new HashMap<>(older.masks);
    all.putAll(masks);
    return new Policies(filter == null ? older.filter : filter, all);
  }

  public Set<TableName> functions() {
    return all().map(Policy::function).collect(Collectors.toSet());
  }

  /** The columns that are masked, or that a function is given. */
  public Set<String> columns() {
    Set<String> columns = new TreeSet<>(masks.keySet());
    all()
        .flatMap(policy -> policy.arguments().stream())
        .flatMap(argument -> Stream.ofNullable(argument.column()))
        .forEach(columns::add);
    return columns;
  }

  private Stream<Policy> all() {
    return Stream.concat(Stream.ofNullable(filter), masks.values().stream());
  }
}
