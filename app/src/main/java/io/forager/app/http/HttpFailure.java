package io.forager.app.http;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A failure with the status and {@code error_code} that a client of Databricks expects. */
public final class HttpFailure extends RuntimeException {
  static final int TOO_MANY_REQUESTS = 429;

  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(HttpFailure.class);

  /** The body of every failed call. */
  public record Problem(String errorCode, String message) {}

  private final int status;
  private final String code;

  public HttpFailure(int status, String code, String message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** Whether the code says that an object of the catalog is not there. */
  public static boolean isAbsence(ErrorCode code) {
    return switch (code) {
      case CATALOG_NOT_FOUND,
          DATABASE_NOT_FOUND,
          TABLE_NOT_FOUND,
          PARTITION_NOT_FOUND,
          FUNCTION_NOT_FOUND,
          OBJECT_NOT_FOUND ->
          true;
      default -> false;
    };
  }

  static HttpFailure unavailable(String message) {
    return new HttpFailure(HTTP_UNAVAILABLE, "TEMPORARILY_UNAVAILABLE", message);
  }

  /** What nobody foresaw goes to the log, and not to the client. */
  static HttpFailure of(RuntimeException failure) {
    if (failure instanceof HttpFailure ready) {
      return ready;
    }
    if (failure instanceof ForagerException known) {
      return of(known.code(), known.getMessage());
    }
    LOG.error("A request failed", failure);
    return of(ErrorCode.INTERNAL, "The server failed; its log has the cause");
  }

  /** Clients repeat a call after 429, 501 and 503, so only what may pass has one of those. */
  private static HttpFailure of(ErrorCode code, String message) {
    if (isAbsence(code)) {
      return new HttpFailure(HTTP_NOT_FOUND, "RESOURCE_DOES_NOT_EXIST", message);
    }
    return switch (code) {
      case AUTHENTICATION_FAILED -> new HttpFailure(HTTP_UNAUTHORIZED, "UNAUTHENTICATED", message);
      case PERMISSION_DENIED -> new HttpFailure(HTTP_FORBIDDEN, "PERMISSION_DENIED", message);
      case ALREADY_EXISTS -> new HttpFailure(HTTP_CONFLICT, "RESOURCE_ALREADY_EXISTS", message);
      case CONFLICT -> new HttpFailure(HTTP_CONFLICT, "RESOURCE_CONFLICT", message);
      case INVALID_OPERATION -> new HttpFailure(HTTP_BAD_REQUEST, "INVALID_STATE", message);
      case LIMIT_EXCEEDED -> new HttpFailure(HTTP_BAD_REQUEST, "RESOURCE_LIMIT_EXCEEDED", message);
      case METASTORE_UNREACHABLE -> unavailable(message);
      case METASTORE_ERROR, INTERNAL ->
          new HttpFailure(HTTP_INTERNAL_ERROR, "INTERNAL_ERROR", message);
      default -> new HttpFailure(HTTP_BAD_REQUEST, "INVALID_PARAMETER_VALUE", message);
    };
  }

  Response response() {
    Response response =
        Response.json(new Problem(code, String.valueOf(getMessage()))).withStatus(status);
    return switch (status) {
      // Not Basic, which a browser would remember and send with other sites' requests.
      case HTTP_UNAUTHORIZED -> response.withHeader("WWW-Authenticate", "Bearer");
      case TOO_MANY_REQUESTS ->
          response.withHeader("Retry-After", Long.toString(Credentials.WINDOW.toSeconds()));
      default -> response;
    };
  }
}
