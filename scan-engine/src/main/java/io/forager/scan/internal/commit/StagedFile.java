package io.forager.scan.internal.commit;

import io.forager.catalog.internal.commit.NewFile;
import java.io.Serializable;
import java.util.List;

/** A whole file in a write's staging folder, and the partition that it is for. */
public record StagedFile(List<String> partitionValues, NewFile file) implements Serializable {}
