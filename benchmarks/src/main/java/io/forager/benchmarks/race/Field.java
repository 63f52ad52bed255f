package io.forager.benchmarks.race;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.forager.benchmarks.tpch.DataSet;
import io.forager.benchmarks.tpch.TpchFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.jspecify.annotations.Nullable;

/** The contestants of one run, with the scratch home and the HDFS cluster that they need. */
final class Field implements AutoCloseable {
  private final DataSet data;
  private final int threads;
  private final Path scratch = Files.createTempDirectory("forager-race");
  private final List<Contestant> contestants = new ArrayList<>();
  private @Nullable MiniDFSCluster hdfs;

  Field(DataSet data, int threads) throws IOException {
    this.data = data;
    this.threads = threads;
  }

  Path home() {
    return scratch.resolve("home");
  }

  List<Contestant> contestants() {
    return contestants;
  }

  /** A folder that is deleted at the end. */
  Path scratch() {
    return scratch;
  }

  Contestant addDuckDb() throws IOException, SQLException {
    data.generate(TpchFormat.PARQUET);
    return add(Contestant.duckDb(data, threads));
  }

  Contestant addForager(TpchFormat format) throws IOException, SQLException {
    data.generate(format);
    return addForager(format.label() + "_local", format, data.folder(format).toString());
  }

  /** Another database over the local Parquet files. */
  Contestant addForager(String name) throws IOException, SQLException {
    data.generate(TpchFormat.PARQUET);
    return addForager(name, TpchFormat.PARQUET, data.folder(TpchFormat.PARQUET).toString());
  }

  /** Copies the files to a cluster of one DataNode, which runs in this JVM. */
  void addForagerOnHdfs(TpchFormat format) throws IOException, SQLException {
    data.generate(format);
    if (hdfs == null) {
      hdfs =
          new MiniDFSCluster.Builder(new Configuration(), scratch.resolve("hdfs").toFile()).build();
    }
    var target = new org.apache.hadoop.fs.Path(hdfs.getURI() + "/" + format.label());
    hdfs.getFileSystem()
        .copyFromLocalFile(new org.apache.hadoop.fs.Path(data.folder(format).toUri()), target);
    addForager(format.label() + "_hdfs", format, target.toString());
  }

  private Contestant addForager(String name, TpchFormat format, String folder) throws SQLException {
    return add(Contestant.forager(name, home(), data, format, folder, threads));
  }

  private Contestant add(Contestant contestant) {
    contestants.add(contestant);
    return contestant;
  }

  @Override
  public void close() throws IOException, SQLException {
    for (Contestant contestant : contestants) {
      contestant.close();
    }
    if (hdfs != null) {
      hdfs.close();
    }
    MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
