package io.forager.app.gateway;

import static io.forager.app.gateway.Listings.name;
import static io.forager.app.gateway.Listings.pattern;
import static io.forager.app.gateway.Replies.respond;
import static io.forager.app.gateway.Replies.status;
import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.metastore.internal.listener.Peer;
import io.forager.metastore.internal.listener.SignedIn;
import io.forager.metastore.internal.listener.ThriftListener;
import io.forager.shaded.hiveserver.TCLIService;
import io.forager.shaded.hiveserver.TCancelDelegationTokenReq;
import io.forager.shaded.hiveserver.TCancelDelegationTokenResp;
import io.forager.shaded.hiveserver.TCancelOperationReq;
import io.forager.shaded.hiveserver.TCancelOperationResp;
import io.forager.shaded.hiveserver.TCloseOperationReq;
import io.forager.shaded.hiveserver.TCloseOperationResp;
import io.forager.shaded.hiveserver.TCloseSessionReq;
import io.forager.shaded.hiveserver.TCloseSessionResp;
import io.forager.shaded.hiveserver.TDownloadDataReq;
import io.forager.shaded.hiveserver.TDownloadDataResp;
import io.forager.shaded.hiveserver.TExecuteStatementReq;
import io.forager.shaded.hiveserver.TExecuteStatementResp;
import io.forager.shaded.hiveserver.TFetchOrientation;
import io.forager.shaded.hiveserver.TFetchResultsReq;
import io.forager.shaded.hiveserver.TFetchResultsResp;
import io.forager.shaded.hiveserver.TGetCatalogsReq;
import io.forager.shaded.hiveserver.TGetCatalogsResp;
import io.forager.shaded.hiveserver.TGetColumnsReq;
import io.forager.shaded.hiveserver.TGetColumnsResp;
import io.forager.shaded.hiveserver.TGetCrossReferenceReq;
import io.forager.shaded.hiveserver.TGetCrossReferenceResp;
import io.forager.shaded.hiveserver.TGetDelegationTokenReq;
import io.forager.shaded.hiveserver.TGetDelegationTokenResp;
import io.forager.shaded.hiveserver.TGetFunctionsReq;
import io.forager.shaded.hiveserver.TGetFunctionsResp;
import io.forager.shaded.hiveserver.TGetInfoReq;
import io.forager.shaded.hiveserver.TGetInfoResp;
import io.forager.shaded.hiveserver.TGetInfoValue;
import io.forager.shaded.hiveserver.TGetOperationStatusReq;
import io.forager.shaded.hiveserver.TGetOperationStatusResp;
import io.forager.shaded.hiveserver.TGetPrimaryKeysReq;
import io.forager.shaded.hiveserver.TGetPrimaryKeysResp;
import io.forager.shaded.hiveserver.TGetQueryIdReq;
import io.forager.shaded.hiveserver.TGetQueryIdResp;
import io.forager.shaded.hiveserver.TGetResultSetMetadataReq;
import io.forager.shaded.hiveserver.TGetResultSetMetadataResp;
import io.forager.shaded.hiveserver.TGetSchemasReq;
import io.forager.shaded.hiveserver.TGetSchemasResp;
import io.forager.shaded.hiveserver.TGetTableTypesReq;
import io.forager.shaded.hiveserver.TGetTableTypesResp;
import io.forager.shaded.hiveserver.TGetTablesReq;
import io.forager.shaded.hiveserver.TGetTablesResp;
import io.forager.shaded.hiveserver.TGetTypeInfoReq;
import io.forager.shaded.hiveserver.TGetTypeInfoResp;
import io.forager.shaded.hiveserver.TOpenSessionReq;
import io.forager.shaded.hiveserver.TOpenSessionResp;
import io.forager.shaded.hiveserver.TOperationHandle;
import io.forager.shaded.hiveserver.TOperationState;
import io.forager.shaded.hiveserver.TOperationType;
import io.forager.shaded.hiveserver.TProtocolVersion;
import io.forager.shaded.hiveserver.TRenewDelegationTokenReq;
import io.forager.shaded.hiveserver.TRenewDelegationTokenResp;
import io.forager.shaded.hiveserver.TSessionHandle;
import io.forager.shaded.hiveserver.TSetClientInfoReq;
import io.forager.shaded.hiveserver.TSetClientInfoResp;
import io.forager.shaded.hiveserver.TUploadDataReq;
import io.forager.shaded.hiveserver.TUploadDataResp;
import io.forager.shaded.thrift.TApplicationException;
import io.forager.shaded.thrift.TBase;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.TFieldIdEnum;
import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import java.sql.DatabaseMetaData;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;

/** The protocol's calls on one connection. The sessions that it opens end with it. */
final class GatewayConnection implements TCLIService.Iface, ThriftListener.Conversation {
  /** Hive's driver sends a cancel on the same connection, and only between two polls. */
  private static final Duration LONG_POLL = Duration.ofMillis(200);

  /** How long a statement may take for its first reply to carry its outcome. */
  private static final Duration QUICK = Duration.ofMillis(100);

  private static final short FETCH_LOG = 1;
  private static final String PROXY_USER = "hive.server2.proxy.user";
  private static final String DATABASE = "use:database";
  private static final String SETTING = "set:";
  private static final Map<String, String> ADVICE =
      Map.of("hive.server2.thrift.resultset.default.fetch.size", "10000");

  private final Gateway.Parts gateway;
  private final Sessions sessions;
  private final Peer peer;
  private final Set<ClientSession> opened = new HashSet<>();

  private final TCLIService.Processor<GatewayConnection> processor =
      new TCLIService.Processor<>(this);

  GatewayConnection(Gateway.Parts gateway, Peer peer) {
    this.gateway = gateway;
    this.sessions = gateway.sessions();
    this.peer = peer;
  }

  @Override
  public void answer(TProtocol protocol) throws TException {
    processor.process(protocol, protocol);
  }

  @Override
  public TOpenSessionResp OpenSession(TOpenSessionReq request) {
    TOpenSessionResp reply = new TOpenSessionResp();
    reply.setServerProtocolVersion(request.getClient_protocol());
    reply.setConfiguration(ADVICE);
    return respond(
        reply,
        TOpenSessionResp::setStatus,
        response -> response.setSessionHandle(new TSessionHandle(open(request).handle().toWire())));
  }

  private ClientSession open(TOpenSessionReq request) {
    if (request.getClient_protocol().compareTo(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6) < 0) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "The client is older than Hive 0.13, and cannot read results by columns");
    }
    if (peer.signedIn() == null) {
      peer.signIn(
          requireNonNullElse(request.getUsername(), ""),
          requireNonNullElse(request.getPassword(), ""));
    }
    Map<String, String> options = requireNonNullElse(request.getConfiguration(), Map.of());
    SignedIn opener = asker();
    SignedIn user =
        gateway.signIns().actFor(opener, options.getOrDefault(PROXY_USER, opener.name()));
    Session sql = gateway.newSession().apply(user);
    configure(sql, options);
    ClientSession session = new ClientSession(opener, user, sql);
    sessions.add(session);
    opened.add(session);
    return session;
  }

  private static void configure(Session sql, Map<String, String> options) {
    options.forEach(
        (name, value) -> {
          if (!name.equals(DATABASE) && !name.equals(PROXY_USER)) {
            sql.set(name.startsWith(SETTING) ? name.substring(SETTING.length()) : name, value);
          }
        });
    // Drivers name "default" when their user named nothing, and that user may have no right to it.
    String database = options.getOrDefault(DATABASE, "");
    if (!database.isEmpty() && !database.equals(DatabaseName.DEFAULT.name())) {
      String[] parts = database.split("\\.", 2);
      sql.use(parts.length == 1 ? DatabaseName.of(database) : new DatabaseName(parts[0], parts[1]));
    }
  }

  @Override
  public TCloseSessionResp CloseSession(TCloseSessionReq request) {
    return new TCloseSessionResp(
        status(
            () -> {
              ClientSession session = session(request.getSessionHandle());
              sessions.close(session);
              opened.remove(session);
            }));
  }

  @Override
  public TExecuteStatementResp ExecuteStatement(TExecuteStatementReq request) {
    return respond(
        new TExecuteStatementResp(),
        TExecuteStatementResp::setStatus,
        response -> response.setOperationHandle(execute(request)));
  }

  private TOperationHandle execute(TExecuteStatementReq request) {
    ClientSession session = session(request.getSessionHandle());
    String sql = request.getStatement();
    Map<String, String> overlay = requireNonNullElse(request.getConfOverlay(), Map.of());
    Duration asked = Statements.timeout(session.sql(), request.getQueryTimeout(), overlay);
    Operation operation = sessions.newOperation(session, gateway.limits().timeout(asked));
    try {
      gateway
          .scheduler()
          .submit(
              operation,
              control -> {
                requireSignedIn(session);
                return Statements.start(session.sql(), sql, overlay, control);
              });
      Operation.Status status = operation.await(request.isRunAsync() ? QUICK : Operation.FOR_EVER);
      if (status.failure() != null
          && (!request.isRunAsync() || status.state() == TOperationState.ERROR_STATE)) {
        throw status.failure();
      }
      // Python's clients learn only from the handle whether there will be rows.
      boolean hasRows =
          status.isOver() ? status.hasRows() : session.sql().givesRows(SqlText.of(sql));
      return new TOperationHandle(
          operation.handle().toWire(), TOperationType.EXECUTE_STATEMENT, hasRows);
    } catch (RuntimeException e) {
      sessions.close(operation);
      throw e;
    }
  }

  private void requireSignedIn(ClientSession session) {
    gateway.signIns().check(session.opener());
    if (session.user() != session.opener()) {
      gateway.signIns().check(session.user());
    }
  }

  @Override
  public TGetOperationStatusResp GetOperationStatus(TGetOperationStatusReq request) {
    return respond(
        new TGetOperationStatusResp(),
        TGetOperationStatusResp::setStatus,
        response -> {
          Operation operation = operation(request.getOperationHandle());
          Replies.describe(
              operation, operation.await(LONG_POLL), request.isGetProgressUpdate(), response);
        });
  }

  @Override
  public TGetResultSetMetadataResp GetResultSetMetadata(TGetResultSetMetadataReq request) {
    return respond(
        new TGetResultSetMetadataResp(),
        TGetResultSetMetadataResp::setStatus,
        response ->
            response.setSchema(
                HiveSchemas.of(operation(request.getOperationHandle()).result().columns())));
  }

  @Override
  public TFetchResultsResp FetchResults(TFetchResultsReq request) {
    return respond(
        new TFetchResultsResp(),
        TFetchResultsResp::setStatus,
        response -> fetch(request, response));
  }

  private void fetch(TFetchResultsReq request, TFetchResultsResp response) {
    Operation operation = operation(request.getOperationHandle());
    requireSignedIn(operation.session());
    boolean fromStart = request.getOrientation() == TFetchOrientation.FETCH_FIRST;
    if (!fromStart && request.getOrientation() != TFetchOrientation.FETCH_NEXT) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "Results are read forwards; " + request.getOrientation() + " is not supported");
    }
    long rows = request.getMaxRows() > 0 ? request.getMaxRows() : Cursor.MAX_PAGE_ROWS;
    Page page;
    if (request.getFetchType() == FETCH_LOG) {
      page =
          new Cursor(ListedResult.lines("operation_log", operation.log(fromStart)))
              .next(Cursor.MAX_PAGE_ROWS);
    } else {
      Future<?> alarm = gateway.scheduler().alarm(operation);
      try {
        page = operation.fetch(fromStart, rows);
      } finally {
        alarm.cancel(false);
      }
    }
    response.setResults(page);
    response.setHasMoreRows(page.isFollowed());
  }

  @Override
  public TCancelOperationResp CancelOperation(TCancelOperationReq request) {
    return new TCancelOperationResp(status(() -> operation(request.getOperationHandle()).cancel()));
  }

  @Override
  public TCloseOperationResp CloseOperation(TCloseOperationReq request) {
    return new TCloseOperationResp(
        status(() -> sessions.close(operation(request.getOperationHandle()))));
  }

  @Override
  public TGetQueryIdResp GetQueryId(TGetQueryIdReq request) {
    return new TGetQueryIdResp(Handle.of(request.getOperationHandle().getOperationId()).toString());
  }

  @Override
  public TGetInfoResp GetInfo(TGetInfoReq request) {
    return respond(
        new TGetInfoResp(Replies.success(), TGetInfoValue.stringValue("")),
        TGetInfoResp::setStatus,
        response ->
            response.setInfoValue(
                Listings.info(session(request.getSessionHandle()), request.getInfoType())));
  }

  @Override
  public TSetClientInfoResp SetClientInfo(TSetClientInfoReq request) {
    return new TSetClientInfoResp(status(() -> session(request.getSessionHandle())));
  }

  @Override
  public TGetTypeInfoResp GetTypeInfo(TGetTypeInfoReq request) {
    return list(
        new TGetTypeInfoResp(),
        request.getSessionHandle(),
        TOperationType.GET_TYPE_INFO,
        DatabaseMetaData::getTypeInfo);
  }

  @Override
  public TGetCatalogsResp GetCatalogs(TGetCatalogsReq request) {
    return list(
        new TGetCatalogsResp(),
        request.getSessionHandle(),
        TOperationType.GET_CATALOGS,
        DatabaseMetaData::getCatalogs);
  }

  @Override
  public TGetTableTypesResp GetTableTypes(TGetTableTypesReq request) {
    return list(
        new TGetTableTypesResp(),
        request.getSessionHandle(),
        TOperationType.GET_TABLE_TYPES,
        DatabaseMetaData::getTableTypes);
  }

  @Override
  public TGetSchemasResp GetSchemas(TGetSchemasReq request) {
    return list(
        new TGetSchemasResp(),
        request.getSessionHandle(),
        TOperationType.GET_SCHEMAS,
        catalog ->
            catalog.getSchemas(name(request.getCatalogName()), pattern(request.getSchemaName())));
  }

  @Override
  public TGetTablesResp GetTables(TGetTablesReq request) {
    return list(
        new TGetTablesResp(),
        request.getSessionHandle(),
        TOperationType.GET_TABLES,
        catalog ->
            catalog.getTables(
                name(request.getCatalogName()),
                pattern(request.getSchemaName()),
                pattern(request.getTableName()),
                Listings.tableTypes(request.getTableTypes())));
  }

  @Override
  public TGetColumnsResp GetColumns(TGetColumnsReq request) {
    return list(
        new TGetColumnsResp(),
        request.getSessionHandle(),
        TOperationType.GET_COLUMNS,
        catalog ->
            catalog.getColumns(
                name(request.getCatalogName()),
                pattern(request.getSchemaName()),
                pattern(request.getTableName()),
                pattern(request.getColumnName())));
  }

  @Override
  public TGetFunctionsResp GetFunctions(TGetFunctionsReq request) {
    return list(
        new TGetFunctionsResp(),
        request.getSessionHandle(),
        TOperationType.GET_FUNCTIONS,
        catalog ->
            catalog.getFunctions(
                name(request.getCatalogName()),
                pattern(request.getSchemaName()),
                pattern(request.getFunctionName())));
  }

  @Override
  public TGetPrimaryKeysResp GetPrimaryKeys(TGetPrimaryKeysReq request) {
    return list(
        new TGetPrimaryKeysResp(),
        request.getSessionHandle(),
        TOperationType.UNKNOWN,
        catalog ->
            catalog.getPrimaryKeys(
                name(request.getCatalogName()),
                name(request.getSchemaName()),
                request.getTableName()));
  }

  @Override
  public TGetCrossReferenceResp GetCrossReference(TGetCrossReferenceReq request) {
    return list(
        new TGetCrossReferenceResp(),
        request.getSessionHandle(),
        TOperationType.UNKNOWN,
        catalog ->
            catalog.getCrossReference(
                name(request.getParentCatalogName()),
                name(request.getParentSchemaName()),
                name(request.getParentTableName()),
                name(request.getForeignCatalogName()),
                name(request.getForeignSchemaName()),
                name(request.getForeignTableName())));
  }

  /** A catalog call needs no turn. All their responses are a status and an operation's handle. */
  private <R extends TBase<R, F>, F extends TFieldIdEnum> R list(
      R reply, TSessionHandle handle, TOperationType type, Listings.Listing listing) {
    return respond(
        reply,
        (response, status) -> response.setFieldValue(response.fieldForId(1), status),
        response -> {
          ClientSession session = session(handle);
          requireSignedIn(session);
          Result rows = Listings.read(session.sql(), listing);
          Operation operation = sessions.newOperation(session, Duration.ZERO);
          operation.run(control -> rows, cursor -> {});
          response.setFieldValue(
              response.fieldForId(2),
              new TOperationHandle(operation.handle().toWire(), type, true));
        });
  }

  @Override
  public TGetDelegationTokenResp GetDelegationToken(TGetDelegationTokenReq request) {
    return respond(
        new TGetDelegationTokenResp(),
        TGetDelegationTokenResp::setStatus,
        response ->
            response.setDelegationToken(
                gateway
                    .signIns()
                    .issueToken(
                        opener(request.getSessionHandle()),
                        request.getOwner(),
                        request.getRenewer())));
  }

  @Override
  public TRenewDelegationTokenResp RenewDelegationToken(TRenewDelegationTokenReq request) {
    return new TRenewDelegationTokenResp(
        status(
            () ->
                gateway
                    .signIns()
                    .renewToken(opener(request.getSessionHandle()), request.getDelegationToken())));
  }

  @Override
  public TCancelDelegationTokenResp CancelDelegationToken(TCancelDelegationTokenReq request) {
    return new TCancelDelegationTokenResp(
        status(
            () ->
                gateway
                    .signIns()
                    .cancelToken(
                        opener(request.getSessionHandle()), request.getDelegationToken())));
  }

  @Override
  public TUploadDataResp UploadData(TUploadDataReq request) throws TException {
    throw absent("UploadData");
  }

  @Override
  public TDownloadDataResp DownloadData(TDownloadDataReq request) throws TException {
    throw absent("DownloadData");
  }

  private static TException absent(String method) {
    return new TApplicationException(
        TApplicationException.UNKNOWN_METHOD, "Forager's gateway does not have " + method);
  }

  private SignedIn asker() {
    SignedIn asker = peer.signedIn();
    if (asker == null) {
      throw new ForagerException(
          ErrorCode.AUTHENTICATION_FAILED, "The connection has not signed in");
    }
    return asker;
  }

  /** The connection's own sign-in, once the session has proved to be its. */
  private SignedIn opener(TSessionHandle handle) {
    session(handle);
    return asker();
  }

  private ClientSession session(TSessionHandle handle) {
    return sessions.session(handle, asker());
  }

  private Operation operation(TOperationHandle handle) {
    return sessions.operation(handle, asker());
  }

  @Override
  public void close() {
    opened.forEach(sessions::close);
  }
}
