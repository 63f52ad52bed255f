package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.format.CountedStream;
import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Holds the pages of one leaf in one row group. A page ends only where a row does. */
final class ChunkWriter {
  /** A chunk that is in the file. Its indexes follow the last row group. */
  record Written(ColumnChunk chunk, @Nullable ColumnIndex bounds, OffsetIndex offsets) {}

  private record DataPage(PageCompressor.Stored stored, long firstRow) {}

  private final WritableParquet format;
  private final LeafColumn leaf;
  private final PageCompressor compressor;
  private final ValueBuffer values;
  private final LevelBuffer repetitions;
  private final LevelBuffer definitions;
  private final @Nullable BloomBuilder bloom;
  private final List<DataPage> pages = new ArrayList<>();
  private final Map<Encoding, Integer> pagesByEncoding = new EnumMap<>(Encoding.class);

  /** Null once a page has no bounds. */
  private @Nullable ColumnIndex bounds =
      new ColumnIndex(
          new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), BoundaryOrder.UNORDERED);

  private long rows;
  private long pageStart;
  private long slots;
  private long nulls;
  private long storedBytes;

  ChunkWriter(WritableParquet format, LeafColumn leaf, PageCompressor compressor) {
    this.format = format;
    this.leaf = leaf;
    this.compressor = compressor;
    values = leaf.buffers().get();
    repetitions = new LevelBuffer(leaf.repetition());
    definitions = new LevelBuffer(leaf.definition());
    boolean hashable = leaf.element().type != Type.BOOLEAN && leaf.element().type != Type.INT96;
    bloom = hashable && format.hasBloomFilter(leaf.path()) ? new BloomBuilder(leaf.width()) : null;
  }

  /** Adds rows of a top-level column that has no NULL. */
  void addAll(Vector source, int count) throws IOException {
    definitions.addGreatest(count);
    values.add(source, Rows.of(source), count);
    endRows(count);
  }

  /** Adds the slots of some rows, with a value for each that is live. */
  void add(Vector source, Slots added, int rowCount) throws IOException {
    repetitions.add(added.repetitions, added.count);
    definitions.add(added.definitions, added.count);
    values.add(source, added.indexes, added.keepLiveIndexes());
    endRows(rowCount);
  }

  long sizeInBytes() {
    return storedBytes
        + values.sizeInBytes()
        + definitions.sizeInBytes()
        + repetitions.sizeInBytes()
        + (bloom == null ? 0 : bloom.sizeInBytes());
  }

  Written writeTo(CountedStream out) throws IOException {
    if (rows > pageStart) {
      endPage();
    }
    long start = out.position();
    ColumnMetaData about =
        new ColumnMetaData()
            .setType(leaf.element().type)
            .setPath_in_schema(leaf.path())
            .setCodec(format.codec)
            .setNum_values(slots)
            .setStatistics(statistics());
    long uncompressed = 0;
    if (values.hasDictionary()) {
      PageCompressor.Stored dictionary = dictionaryPage();
      out.write(dictionary.bytes());
      uncompressed += dictionary.uncompressedSize();
      about.setDictionary_page_offset(start);
      about.addToEncoding_stats(
          new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN_DICTIONARY, 1));
    }
    about.setData_page_offset(out.position());
    OffsetIndex offsets = new OffsetIndex();
    for (DataPage page : pages) {
      offsets.addToPage_locations(
          new PageLocation(out.position(), page.stored.bytes().length, page.firstRow));
      out.write(page.stored.bytes());
      uncompressed += page.stored.uncompressedSize();
    }
    about.addToEncodings(Encoding.RLE);
    pagesByEncoding.forEach(
        (encoding, count) -> {
          about.addToEncodings(encoding);
          about.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, count));
        });
    about.setTotal_uncompressed_size(uncompressed).setTotal_compressed_size(out.position() - start);
    return new Written(new ColumnChunk(0).setMeta_data(about), bounds, offsets);
  }

  /** After all chunks of the row group, which readers expect to follow each other. */
  void writeBloomFilter(CountedStream out, ColumnMetaData about) throws IOException {
    if (bloom != null) {
      long start = out.position();
      bloom.writeTo(out);
      about.setBloom_filter_offset(start).setBloom_filter_length((int) (out.position() - start));
    }
  }

  private void endRows(int count) throws IOException {
    rows += count;
    if (rows - pageStart >= format.pageRows
        || values.pageBytes() >= format.pageBytes
        || definitions.count() >= format.pageBytes
        || values.isDictionaryFull()) {
      endPage();
    }
  }

  private void endPage() throws IOException {
    int count = definitions.count();
    int present = values.count();
    ByteSink page = compressor.start();
    repetitions.drainTo(page);
    definitions.drainTo(page);
    int valuesStart = page.size();
    Encoding encoding = values.drainTo(page);
    if (bloom != null && encoding == Encoding.PLAIN) {
      bloom.add(page, valuesStart);
    }
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE, 0, 0)
            .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE));
    PageCompressor.Stored stored = compressor.finish(header);
    pages.add(new DataPage(stored, pageStart));
    pagesByEncoding.merge(encoding, 1, Integer::sum);
    addBounds(present, count - present);
    storedBytes += stored.bytes().length;
    slots += count;
    nulls += count - present;
    pageStart = rows;
  }

  private void addBounds(int present, int absent) {
    ValueBuffer.Extremes extremes =
        present == 0 ? new ValueBuffer.Extremes(new byte[0], new byte[0]) : values.extremes(false);
    if (extremes == null || bounds == null) {
      bounds = null;
      return;
    }
    bounds.addToNull_pages(present == 0);
    bounds.addToNull_counts(absent);
    bounds.addToMin_values(ByteBuffer.wrap(extremes.min()));
    bounds.addToMax_values(ByteBuffer.wrap(extremes.max()));
  }

  private Statistics statistics() {
    Statistics statistics = new Statistics().setNull_count(nulls);
    ValueBuffer.Extremes extremes = nulls == slots ? null : values.extremes(true);
    return extremes == null
        ? statistics
        : statistics.setMin_value(extremes.min()).setMax_value(extremes.max());
  }

  private PageCompressor.Stored dictionaryPage() throws IOException {
    ByteSink page = compressor.start();
    values.writeDictionary(page);
    if (bloom != null) {
      bloom.add(page, 0);
    }
    return compressor.finish(
        new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
            .setDictionary_page_header(
                new DictionaryPageHeader(values.dictionarySize(), Encoding.PLAIN_DICTIONARY)));
  }
}
