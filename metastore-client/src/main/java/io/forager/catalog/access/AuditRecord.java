package io.forager.catalog.access;

/**
 * What someone did, or was refused.
 *
 * @param authenticated false if the principal's name was merely claimed
 * @param occurrences how often the same happened within about a second
 */
public record AuditRecord(
    long millis,
    String principal,
    boolean authenticated,
    String action,
    String objectType,
    String objectName,
    boolean allowed,
    String detail,
    long occurrences) {}
