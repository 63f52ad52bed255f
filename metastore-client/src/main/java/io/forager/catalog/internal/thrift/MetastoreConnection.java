package io.forager.catalog.internal.thrift;

import io.forager.catalog.CommittedWrites;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.KeyRanges;
import io.forager.catalog.internal.KeyType;
import io.forager.catalog.internal.PartitionNames;
import io.forager.shaded.hive.api.ClientCapabilities;
import io.forager.shaded.hive.api.ClientCapability;
import io.forager.shaded.hive.api.GetTableRequest;
import io.forager.shaded.hive.api.MetaException;
import io.forager.shaded.hive.api.NoSuchObjectException;
import io.forager.shaded.hive.api.PartitionSpec;
import io.forager.shaded.hive.api.ThriftHiveMetastore;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_fields_args;
import io.forager.shaded.thrift.TApplicationException;
import io.forager.shaded.thrift.TBase;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TMessage;
import io.forager.shaded.thrift.protocol.TMessageType;
import io.forager.shaded.thrift.protocol.TProtocol;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One connection to a metastore of any version. What differs between versions is settled here. */
public final class MetastoreConnection extends ThriftHiveMetastore.Client implements AutoCloseable {
  /** What Forager's server answers to fb303's {@code getName}. */
  public static final String FORAGER = "Forager";

  /** Begins the answer to every call of a client that Forager's server does not let in. */
  public static final String REFUSAL = "AUTHENTICATION_FAILED: ";

  private static final int CONNECT_MILLIS = 3_000;
  private static final int GREETING_MILLIS = 20_000;
  private static final int PARTITIONS_PER_FETCH = 500;
  private static final short ALL = -1;

  private final SocketTransport transport;
  private final URI address;
  private boolean isForager;
  private boolean lacksTableRequests;

  private MetastoreConnection(TProtocol protocol, SocketTransport transport, URI address) {
    super(protocol);
    this.transport = transport;
    this.address = address;
  }

  static MetastoreConnection open(URI address, Dialer dialer, String user, Duration timeout)
      throws IOException, TException {
    Socket socket = new Socket();
    try {
      socket.connect(new InetSocketAddress(address.getHost(), address.getPort()), CONNECT_MILLIS);
      socket.setSoTimeout((int) Math.min(GREETING_MILLIS, timeout.toMillis()));
      SocketTransport transport = dialer.open(socket, address);
      MetastoreConnection connection =
          new MetastoreConnection(dialer.format().protocol(transport), transport, address);
      if (dialer.isAnonymous()) {
        connection.set_ugi(user, List.of());
      }
      connection.isForager = FORAGER.equals(connection.getName());
      socket.setSoTimeout((int) Math.min(Integer.MAX_VALUE, timeout.toMillis()));
      return connection;
    } catch (IOException | TException | RuntimeException e) {
      socket.close();
      String reason = String.valueOf(e.getMessage());
      if (e instanceof TApplicationException && reason.startsWith(REFUSAL)) {
        throw new ForagerException(
            ErrorCode.AUTHENTICATION_FAILED,
            "Cannot use " + address + ": " + reason.substring(REFUSAL.length()),
            e);
      }
      throw e;
    }
  }

  URI address() {
    return address;
  }

  boolean isForager() {
    return isForager;
  }

  List<String> catalogNames() throws TException {
    try {
      return get_catalogs().getNames();
    } catch (TApplicationException e) {
      if (e.getType() != TApplicationException.UNKNOWN_METHOD) {
        throw e;
      }
      return List.of(DatabaseName.DEFAULT_CATALOG);
    }
  }

  Table table(TableName name) throws TException {
    if (!lacksTableRequests) {
      GetTableRequest request = new GetTableRequest(name.database().name(), name.name());
      request.setCatName(name.database().catalog());
      // Hive 3 hides insert-only tables from a client that does not claim to read them.
      request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
      try {
        return FromHive.table(get_table_req(request).getTable());
      } catch (TApplicationException e) {
        if (e.getType() != TApplicationException.UNKNOWN_METHOD) {
          throw e;
        }
        lacksTableRequests = true;
      }
    }
    return tableBeforeHive23(name);
  }

  /** The generated code has no {@code get_table}; these structs have its fields under their ids. */
  private Table tableBeforeHive23(TableName name) throws TException {
    sendBase("get_table", new get_fields_args(name.database().name(), name.name()));
    TMessage reply = iprot_.readMessageBegin();
    if (reply.type == TMessageType.EXCEPTION) {
      throw TApplicationException.readFrom(iprot_);
    }
    iprot_.readStructBegin();
    var table = new io.forager.shaded.hive.api.Table();
    MetaException failure = new MetaException();
    NoSuchObjectException missing = new NoSuchObjectException();
    short field = iprot_.readFieldBegin().id;
    List.<TBase<?, ?>>of(table, failure, missing).get(field).read(iprot_);
    iprot_.readFieldBegin();
    iprot_.readStructEnd();
    if (field != 0) {
      throw field == 1 ? failure : missing;
    }
    return FromHive.table(table);
  }

  CommittedWrites committedWrites(Table table) throws TException {
    return isForager ? CommittedWrites.recordedIn(table) : HiveTransactions.committed(this, table);
  }

  List<Partition> partitions(Table table, KeyRanges ranges) throws TException {
    String database = ToHive.name(table.name().database());
    String name = table.name().name();
    if (isForager) {
      List<Partition> partitions = new ArrayList<>();
      List<PartitionSpec> groups = get_part_specs_by_filter(database, name, ranges.filter(), ALL);
      groups.forEach(group -> partitions.addAll(FromHive.partitions(group, table.layout())));
      return groups.size() > 1 ? inNameOrder(table, partitions) : partitions;
    }
    // A stock metastore compares ranges in its database's collation, so they are applied to the
    // names here.
    List<String> values = ranges.partialValues();
    List<String> names =
        ranges.select(
            values.stream().allMatch(String::isEmpty)
                ? get_partition_names(database, name, ALL)
                : get_partition_names_ps(database, name, values, ALL));
    return partitionsByName(table, names);
  }

  /** Those of the named partitions that exist, in name order. */
  List<Partition> partitionsByName(Table table, List<String> names) throws TException {
    String database = ToHive.name(table.name().database());
    String name = table.name().name();
    List<Partition> partitions = new ArrayList<>();
    for (int start = 0; start < names.size(); start += PARTITIONS_PER_FETCH) {
      List<String> batch =
          names.subList(start, Math.min(names.size(), start + PARTITIONS_PER_FETCH));
      partitions.addAll(
          FromHive.partitions(get_partitions_by_names(database, name, batch), table.layout()));
    }
    return inNameOrder(table, partitions);
  }

  private static List<Partition> inNameOrder(Table table, List<Partition> partitions) {
    Map<String, Partition> byName = new TreeMap<>(KeyType::compareText);
    partitions.forEach(
        partition ->
            byName.put(PartitionNames.of(table.partitionKeys(), partition.values()), partition));
    return List.copyOf(byName.values());
  }

  @Override
  public void close() {
    transport.close();
  }
}
