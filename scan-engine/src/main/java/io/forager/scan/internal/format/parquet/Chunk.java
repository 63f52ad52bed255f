package io.forager.scan.internal.format.parquet;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.parquet.encoding.Corruption;
import io.forager.scan.internal.format.parquet.schema.Node;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** One leaf's part of a row group: where it lies, and what its indexes say. */
final class Chunk {
  /** parquet-mr before 1.2.9 left the dictionary page's header out of a chunk's size. */
  private static final int UNCOUNTED_HEADER = 100;

  private static final int HEAP_PER_VALUE = 16;

  final Node.Leaf leaf;
  final ColumnMetaData metadata;
  final long rowCount;

  private final Workspace workspace;
  private final ColumnChunk thrift;
  private final long start;
  private @Nullable FileRange range;
  private @Nullable PageReader pages;
  private @Nullable List<PageLocation> locations;
  private @Nullable ColumnIndex columnIndex;
  private long wantedRows;

  Chunk(Workspace workspace, Node.Leaf leaf, ColumnChunk thrift, long rowCount) {
    if (thrift.isSetCrypto_metadata() || !thrift.isSetMeta_data()) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "the values are encrypted, which is not supported");
    }
    this.workspace = workspace;
    this.leaf = leaf;
    this.thrift = thrift;
    this.rowCount = rowCount;
    metadata = thrift.meta_data;
    long dictionary = metadata.dictionary_page_offset;
    long data = metadata.data_page_offset;
    start = dictionary > 0 && dictionary < data ? dictionary : data;
    long size = metadata.total_compressed_size;
    if (start < 0 || size < 0 || size > workspace.file.entry().length() - start) {
      throw Corruption.of("the values lie outside the file");
    }
    if (metadata.type != leaf.stored().storage().type()) {
      throw Corruption.of("the values are not of the type that the schema declares");
    }
  }

  static boolean isDictionary(Encoding encoding) {
    return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
  }

  long start() {
    return start;
  }

  long declaredEnd() {
    return start + metadata.total_compressed_size;
  }

  long end() {
    return declaredEnd() + UNCOUNTED_HEADER;
  }

  /** Roughly the heap that all the values take in vectors. */
  double decodedBytes() {
    return Math.max(
        (double) metadata.total_uncompressed_size, (double) metadata.num_values * HEAP_PER_VALUE);
  }

  void readThrough(FileRange fileRange) {
    range = fileRange;
  }

  PageReader pages() {
    if (pages == null) {
      pages = new PageReader(workspace, this, Objects.requireNonNull(range));
    }
    return pages;
  }

  void expectRowsUntil(long row) {
    wantedRows = row;
  }

  /** About where the pages of the expected rows end. */
  long wantedEnd() {
    if (wantedRows >= rowCount) {
      return end();
    }
    if (locations != null && wantedRows > 0) {
      PageLocation last = locations.get(pageOf(wantedRows - 1, locations));
      return last.offset + last.compressed_page_size;
    }
    long data = metadata.data_page_offset;
    return data + (long) ((double) (end() - data) * (double) wantedRows / (double) rowCount);
  }

  boolean hasOffsetIndex() {
    return thrift.isSetOffset_index_offset() && thrift.offset_index_length > 0;
  }

  boolean hasReadOffsetIndex() {
    return locations != null;
  }

  /** Where each data page is, and its first row. Needs {@link #hasOffsetIndex}. */
  List<PageLocation> pageLocations() throws IOException {
    if (locations == null) {
      OffsetIndex index = new OffsetIndex();
      long position = thrift.offset_index_offset;
      workspace.indexes.read(
          index, workspace.file, position, thrift.offset_index_length, "the offset index");
      long previous = 0;
      for (PageLocation page : index.page_locations) {
        if (page.first_row_index < previous || page.first_row_index > rowCount) {
          throw Corruption.of("the offset index has its rows out of order");
        }
        previous = page.first_row_index;
      }
      if (index.page_locations.isEmpty() || index.page_locations.get(0).first_row_index != 0) {
        throw Corruption.of("the offset index lacks the first page");
      }
      locations = index.page_locations;
    }
    return locations;
  }

  /** The index of the page that holds {@code row}. */
  static int pageOf(long row, List<PageLocation> pages) {
    int low = 0;
    int high = pages.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (pages.get(middle).first_row_index <= row) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** The statistics of each page; null if the file has none. */
  @Nullable ColumnIndex columnIndex() throws IOException {
    if (columnIndex == null && hasOffsetIndex() && thrift.column_index_length > 0) {
      ColumnIndex index = new ColumnIndex();
      long position = thrift.column_index_offset;
      workspace.indexes.read(
          index, workspace.file, position, thrift.column_index_length, "the column index");
      columnIndex = index;
    }
    return columnIndex;
  }

  boolean bloomFilterAdmits(List<Object> values) throws IOException {
    return metadata.bloom_filter_offset <= 0
        || BloomFilter.admitsAny(
            workspace.file, metadata.bloom_filter_offset, leaf.stored(), values);
  }

  /** Whether the footer proves that the dictionary holds every value. */
  boolean isAllDictionary() {
    if (metadata.isSetEncoding_stats() && !metadata.encoding_stats.isEmpty()) {
      for (PageEncodingStats pagesOfKind : metadata.encoding_stats) {
        if (pagesOfKind.page_type != PageType.DICTIONARY_PAGE
            && !isDictionary(pagesOfKind.encoding)) {
          return false;
        }
      }
      return true;
    }
    boolean found = false;
    for (Encoding encoding : metadata.encodings) {
      found |= isDictionary(encoding);
      if (!isDictionary(encoding) && encoding != Encoding.RLE && encoding != Encoding.BIT_PACKED) {
        return false;
      }
    }
    return found;
  }

  void release() {
    if (pages != null) {
      pages.release();
    }
    if (range != null) {
      range.release();
    }
  }
}
