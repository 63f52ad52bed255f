package io.forager.metastore.internal.thrift;

import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.catalog.internal.thrift.MetastoreConnection;
import io.forager.shaded.fb303.FacebookService;
import io.forager.shaded.fb303.fb_status;
import io.forager.shaded.hive.api.ThriftHiveMetastore.flushCache_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.getMetaConf_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_config_value_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_metastore_db_uuid_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.setMetaConf_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.set_ugi_args;
import io.forager.shaded.thrift.protocol.TType;
import java.time.Instant;
import java.util.regex.Pattern;

/** Methods about the connection and the server. */
final class ServiceMethods {
  private static final int MAX_USER_LENGTH = 1000;

  /** Settings that change how Hive does its work, but not the result. */
  private static final Pattern TUNING =
      Pattern.compile(
          "(hive\\.)?metastore\\.(try\\.direct\\.sql(\\.ddl)?|client\\.socket\\.timeout|client\\.capability\\.check|expression\\.proxy)");

  private ServiceMethods() {}

  static void addTo(MethodTable methods, String token) {
    long started = Instant.now().getEpochSecond();
    methods.on(
        set_ugi_args.class,
        (session, call) -> {
          String user = FromHive.required(call.getUser_name(), "user name");
          if (user.length() > MAX_USER_LENGTH || user.chars().anyMatch(Character::isISOControl)) {
            throw Arguments.invalid(
                "A user name has at most "
                    + MAX_USER_LENGTH
                    + " characters, and no control characters");
          }
          session.become(session.caller().claiming(user));
          return Reply.strings(FromHive.list(call.getGroup_names()));
        });
    methods.on(
        FacebookService.getName_args.class,
        (session, call) -> Reply.of(MetastoreConnection.FORAGER));
    methods.on(FacebookService.getVersion_args.class, (session, call) -> Reply.of("4.1.0"));
    methods.on(
        FacebookService.getStatus_args.class,
        (session, call) -> Reply.of(fb_status.ALIVE.getValue()));
    methods.on(FacebookService.getStatusDetails_args.class, (session, call) -> Reply.of(""));
    methods.on(
        FacebookService.aliveSince_args.class,
        (session, call) -> new Reply(TType.I64, out -> out.writeI64(started)));
    methods.on(
        get_metastore_db_uuid_args.class, (session, call) -> Reply.of(session.metastore().id()));
    // The server's settings may hold passwords, so a client gets back its own default.
    methods.on(
        get_config_value_args.class,
        (session, call) -> Reply.of(requireNonNullElse(call.getDefaultValue(), "")));
    methods.on(
        getMetaConf_args.class,
        (session, call) -> {
          if (!String.valueOf(call.getKey()).contains("metastore.try.direct.sql")) {
            throw Arguments.invalid("Setting " + call.getKey() + " cannot be read by a client");
          }
          return Reply.of("true");
        });
    methods.on(flushCache_args.class, (session, call) -> Reply.NOTHING);
    methods.on(
        setMetaConf_args.class,
        (session, call) -> {
          if (TUNING.matcher(String.valueOf(call.getKey())).matches()) {
            return Reply.NOTHING;
          }
          if (!HomeSignIn.SETTING.equals(call.getKey())) {
            throw Arguments.invalid("Setting " + call.getKey() + " cannot be changed by a client");
          }
          session.become(
              session.metastore().authenticator().fromHome(String.valueOf(call.getValue()), token));
          return Reply.NOTHING;
        });
  }
}
