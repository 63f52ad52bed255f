package io.forager.metastore.internal.thrift;

import io.forager.catalog.internal.thrift.FromHive;
import io.forager.metastore.internal.listener.SignIns;
import io.forager.shaded.hive.api.ThriftHiveMetastore.cancel_delegation_token_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_delegation_token_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.renew_delegation_token_args;
import io.forager.shaded.thrift.protocol.TType;

/**
 * The methods by which a client with a Kerberos ticket gets a token for its tasks, which have none.
 */
final class DelegationTokenMethods {
  private DelegationTokenMethods() {}

  static void addTo(MethodTable methods, SignIns signIns) {
    methods.on(
        get_delegation_token_args.class,
        (session, call) ->
            Reply.of(
                signIns.issueToken(
                    session.signedIn(),
                    call.getToken_owner(),
                    call.getRenewer_kerberos_principal_name())));
    methods.on(
        renew_delegation_token_args.class,
        (session, call) -> {
          long expiry =
              signIns.renewToken(
                  session.signedIn(), FromHive.required(call.getToken_str_form(), "token"));
          return new Reply(TType.I64, out -> out.writeI64(expiry));
        });
    methods.on(
        cancel_delegation_token_args.class,
        (session, call) -> {
          signIns.cancelToken(
              session.signedIn(), FromHive.required(call.getToken_str_form(), "token"));
          return Reply.NOTHING;
        });
  }
}
