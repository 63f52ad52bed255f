package io.forager.catalog.internal.commit;

import java.io.Serializable;

/**
 * A file that a write adds.
 *
 * @param stagedName its name in the staging folder
 * @param rows -1 if unknown
 */
public record NewFile(String name, String stagedName, long length, long rows)
    implements Serializable {}
