package io.forager.app.rest;

import io.forager.app.http.JsonBodies;
import io.forager.app.http.Request;
import io.forager.catalog.ForagerException;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a listing a request wants. A page token holds the first request's filter and order,
 * so a client may repeat them or not. It also holds the last key shown, so that additions and
 * removals between two pages shift nothing.
 *
 * @param after the key of the last item shown; null for the first page
 */
record Paging(String filter, String orderBy, @Nullable String after, int size) {
  private static final int USUAL_SIZE = 100;
  private static final int MAX_SIZE = 1000;

  static final Map<String, String> PARAMETERS =
      Map.of(
          "max_results",
          "The size of a page: %d unless given, and never over %d".formatted(USUAL_SIZE, MAX_SIZE),
          "page_token",
          "The next_page_token of the page before");

  /** Some of a listing's items, and the token for those that follow, if any do. */
  record Page<T>(List<T> items, @Nullable String nextToken) {
    <R> List<R> shownAs(Function<T, R> show) {
      return items.stream().map(show).toList();
    }
  }

  private record Position(String filter, String orderBy, String after) {}

  static Paging of(Request request) {
    return of(request, "filter");
  }

  static Paging of(Request request, String filterParameter) {
    long wanted = request.number("max_results", 0);
    int size = wanted == 0 ? USUAL_SIZE : (int) Math.min(wanted, MAX_SIZE);
    return request
        .query("page_token")
        .map(Paging::decode)
        .map(at -> new Paging(at.filter, at.orderBy, at.after, size))
        .orElse(
            new Paging(
                request.query(filterParameter).orElse(""),
                request.query("order_by").orElse(""),
                null,
                size));
  }

  /** One more than a page holds, which shows whether another follows. */
  int toFetch() {
    return size + 1;
  }

  /** The field and direction of {@code order_by}, such as {@code name asc}, in lower case. */
  String order(String usual, List<String> fields) {
    String order = orderBy.isBlank() ? usual : orderBy.strip().toLowerCase(Locale.ROOT);
    String[] words = order.split("\\s+", 2);
    String direction = words.length == 1 ? "asc" : words[1];
    if (!fields.contains(words[0]) || !direction.matches("asc|desc")) {
      throw Request.invalid(
          "order_by is '"
              + orderBy
              + "'; use "
              + String.join(" or ", fields)
              + ", then asc or desc");
    }
    return words[0] + " " + direction;
  }

  /** The page that begins with the first of these items. */
  <T> Page<T> first(List<T> following, Function<T, String> key) {
    if (following.size() <= size) {
      return new Page<>(following, null);
    }
    Position next = new Position(filter, orderBy, key.apply(following.get(size - 1)));
    return new Page<>(
        following.subList(0, size),
        Base64.getUrlEncoder().withoutPadding().encodeToString(JsonBodies.write(next)));
  }

  /** The page out of a whole listing, whose keys are distinct. */
  <T> Page<T> among(List<T> all, Function<T, String> key, Comparator<String> order) {
    return first(
        all.stream()
            .filter(item -> after == null || order.compare(key.apply(item), after) > 0)
            .sorted(Comparator.comparing(key, order))
            .limit(toFetch())
            .toList(),
        key);
  }

  Page<String> among(List<String> names) {
    return among(names, name -> name, Comparator.naturalOrder());
  }

  private static Position decode(String token) {
    try {
      return JsonBodies.read(Base64.getUrlDecoder().decode(token), Position.class);
    } catch (IllegalArgumentException | ForagerException e) {
      throw Request.invalid("The page_token is not one that this server gave");
    }
  }
}
