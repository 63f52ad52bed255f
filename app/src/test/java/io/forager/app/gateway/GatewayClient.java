package io.forager.app.gateway;

import io.forager.catalog.internal.thrift.SaslChannel;
import io.forager.catalog.internal.thrift.WireFormat;
import io.forager.shaded.hiveserver.TCLIService;
import io.forager.shaded.hiveserver.TCloseOperationReq;
import io.forager.shaded.hiveserver.TColumn;
import io.forager.shaded.hiveserver.TExecuteStatementReq;
import io.forager.shaded.hiveserver.TExecuteStatementResp;
import io.forager.shaded.hiveserver.TFetchOrientation;
import io.forager.shaded.hiveserver.TFetchResultsReq;
import io.forager.shaded.hiveserver.TFetchResultsResp;
import io.forager.shaded.hiveserver.TGetOperationStatusReq;
import io.forager.shaded.hiveserver.TGetOperationStatusResp;
import io.forager.shaded.hiveserver.TOpenSessionReq;
import io.forager.shaded.hiveserver.TOpenSessionResp;
import io.forager.shaded.hiveserver.TOperationHandle;
import io.forager.shaded.hiveserver.TOperationState;
import io.forager.shaded.hiveserver.TSessionHandle;
import io.forager.shaded.hiveserver.TStatus;
import io.forager.shaded.hiveserver.TStatusCode;
import io.forager.shaded.thrift.TBase;
import io.forager.shaded.thrift.TException;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;

/** One connection and one session, through the protocol's generated client. */
final class GatewayClient implements AutoCloseable {
  final TCLIService.Client calls;
  final TSessionHandle session;
  private final Socket socket;

  GatewayClient(Gateway gateway, String user, String secret) throws IOException, TException {
    URI address = URI.create(gateway.url().substring("jdbc:".length()));
    socket = new Socket(address.getHost(), address.getPort());
    try {
      calls =
          new TCLIService.Client(
              new WireFormat(false, false)
                  .protocol(new SaslChannel(socket, socket.getInputStream()).signIn(user, secret)));
      TOpenSessionResp opened = calls.OpenSession(new TOpenSessionReq());
      check(opened.getStatus());
      session = opened.getSessionHandle();
    } catch (IOException | TException | RuntimeException e) {
      socket.close();
      throw e;
    }
  }

  /** Starts a statement, and does not wait for it. */
  TOperationHandle start(String sql) throws TException {
    TExecuteStatementReq request = new TExecuteStatementReq(session, sql);
    request.setRunAsync(true);
    return execute(request);
  }

  TOperationHandle execute(String sql) throws TException {
    return execute(new TExecuteStatementReq(session, sql));
  }

  TOperationHandle execute(TExecuteStatementReq request) throws TException {
    TExecuteStatementResp response = calls.ExecuteStatement(request);
    check(response.getStatus());
    return response.getOperationHandle();
  }

  TGetOperationStatusResp status(TOperationHandle operation) throws TException {
    TGetOperationStatusResp response =
        calls.GetOperationStatus(new TGetOperationStatusReq(operation));
    check(response.getStatus());
    return response;
  }

  /** The state after running. */
  TOperationState await(TOperationHandle operation) throws TException {
    while (true) {
      TOperationState state = status(operation).getOperationState();
      if (state != TOperationState.RUNNING_STATE && state != TOperationState.PENDING_STATE) {
        return state;
      }
    }
  }

  /** Each row as its values with bars between. */
  List<String> fetch(TOperationHandle operation, TFetchOrientation orientation, int most)
      throws TException {
    TFetchResultsResp response =
        calls.FetchResults(new TFetchResultsReq(operation, orientation, most));
    check(response.getStatus());
    List<StringJoiner> rows = new ArrayList<>();
    for (TColumn column : response.getResults().getColumns()) {
      List<?> values = (List<?>) member(column.getFieldValue(), 1);
      BitSet nulls = BitSet.valueOf((byte[]) member(column.getFieldValue(), 2));
      for (int row = 0; row < values.size(); row++) {
        if (row == rows.size()) {
          rows.add(new StringJoiner("|"));
        }
        rows.get(row).add(nulls.get(row) ? "NULL" : values.get(row).toString());
      }
    }
    return rows.stream().map(StringJoiner::toString).toList();
  }

  List<String> rest(TOperationHandle operation, int pageRows) throws TException {
    List<String> rows = new ArrayList<>();
    while (rows.addAll(fetch(operation, TFetchOrientation.FETCH_NEXT, pageRows))) {}
    check(calls.CloseOperation(new TCloseOperationReq(operation)).getStatus());
    return rows;
  }

  List<String> query(String sql) throws TException {
    return rest(execute(sql), 10_000);
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static Object member(Object struct, int id) {
    TBase fields = (TBase) struct;
    return fields.getFieldValue(fields.fieldForId(id));
  }

  static void check(TStatus status) {
    if (status.getStatusCode() != TStatusCode.SUCCESS_STATUS) {
      throw new IllegalStateException(status.getSqlState() + " " + status.getErrorMessage());
    }
  }

  /** Hangs up without closing the session. */
  @Override
  public void close() throws IOException {
    socket.close();
  }
}
