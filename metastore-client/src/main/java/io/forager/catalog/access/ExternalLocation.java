package io.forager.catalog.access;

import org.jspecify.annotations.Nullable;

/** A folder outside the warehouse, on which READ FILES and WRITE FILES are granted. */
public record ExternalLocation(String name, String url, @Nullable String comment) {}
