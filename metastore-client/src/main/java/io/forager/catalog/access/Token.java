package io.forager.catalog.access;

/** An access token, less its secret. Times are milliseconds since the epoch. */
public record Token(
    long id, String principal, long createdMillis, long expiresMillis, String comment) {}
