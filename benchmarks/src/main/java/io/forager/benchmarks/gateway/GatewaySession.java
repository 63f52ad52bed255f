package io.forager.benchmarks.gateway;

import io.forager.catalog.internal.thrift.PasswordLogin;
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
import io.forager.shaded.hiveserver.TGetResultSetMetadataReq;
import io.forager.shaded.hiveserver.TOpenSessionReq;
import io.forager.shaded.hiveserver.TOpenSessionResp;
import io.forager.shaded.hiveserver.TOperationHandle;
import io.forager.shaded.hiveserver.TOperationState;
import io.forager.shaded.hiveserver.TSessionHandle;
import io.forager.shaded.hiveserver.TStatus;
import io.forager.shaded.hiveserver.TStatusCode;
import io.forager.shaded.thrift.TException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;

/** Makes the calls that Hive's JDBC driver makes for a query. */
public final class GatewaySession implements AutoCloseable {
  private static final int PAGE_ROWS = 10_000;

  /** How many rows a result has, and the sum of its first column, which is a BIGINT or INT. */
  record Summary(long rows, long sum) {}

  private final Socket socket;
  private final TCLIService.Client calls;
  private final TSessionHandle session;

  public GatewaySession(int port, String token) throws IOException, TException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    try {
      calls =
          new TCLIService.Client(
              new WireFormat(false, false)
                  .protocol(
                      new SaslChannel(socket, socket.getInputStream())
                          .signIn(PasswordLogin.TOKEN_USER, token)));
      TOpenSessionResp opened = calls.OpenSession(new TOpenSessionReq());
      check(opened.getStatus());
      session = opened.getSessionHandle();
    } catch (IOException | TException | RuntimeException e) {
      socket.close();
      throw e;
    }
  }

  Summary query(String sql) throws TException {
    LongSummaryStatistics values = new LongSummaryStatistics();
    read(sql, page -> page.forEach(value -> values.accept(value.longValue())));
    return new Summary(values.getCount(), values.getSum());
  }

  /** Hands over each page of a query's first column, which is a BIGINT or INT. */
  public void read(String sql, Consumer<List<? extends Number>> pages) throws TException {
    TOperationHandle operation = run(sql);
    check(calls.GetResultSetMetadata(new TGetResultSetMetadataReq(operation)).getStatus());
    for (List<? extends Number> page = fetch(operation); !page.isEmpty(); page = fetch(operation)) {
      pages.accept(page);
    }
    check(calls.CloseOperation(new TCloseOperationReq(operation)).getStatus());
  }

  /** Returns when a statement has succeeded, and leaves it open. */
  public TOperationHandle run(String sql) throws TException {
    TExecuteStatementReq request = new TExecuteStatementReq(session, sql);
    request.setRunAsync(true);
    TExecuteStatementResp started = calls.ExecuteStatement(request);
    check(started.getStatus());
    TOperationHandle operation = started.getOperationHandle();
    TGetOperationStatusResp status;
    TOperationState state;
    do {
      status = calls.GetOperationStatus(new TGetOperationStatusReq(operation));
      state = status.getOperationState();
    } while (state == TOperationState.PENDING_STATE || state == TOperationState.RUNNING_STATE);
    if (state != TOperationState.FINISHED_STATE) {
      throw new TException(state + ": " + status.getErrorMessage());
    }
    return operation;
  }

  /** Decodes all columns, and returns the first. */
  private List<? extends Number> fetch(TOperationHandle operation) throws TException {
    TFetchResultsResp page =
        calls.FetchResults(
            new TFetchResultsReq(operation, TFetchOrientation.FETCH_NEXT, PAGE_ROWS));
    check(page.getStatus());
    TColumn first = page.getResults().getColumns().get(0);
    return first.isSetI64Val() ? first.getI64Val().getValues() : first.getI32Val().getValues();
  }

  private static void check(TStatus status) throws TException {
    if (status.getStatusCode() != TStatusCode.SUCCESS_STATUS) {
      throw new TException(status.getErrorMessage());
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
