package io.forager.metastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Table;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.shaded.hive.api.NotificationEvent;
import io.forager.shaded.hive.api.NotificationEventRequest;
import io.forager.shaded.thrift.TException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a Thrift client that only claims a name learns of the governed tables around it. */
class OpenCatalogTest extends ServerFixture {
  @Test
  void aGovernedTableLeavesNoTraceButTheIdsOfItsEvents() throws TException {
    long start = client.get_current_notificationEventId().getEventId();
    client.set_ugi("admin", List.of("metastore_admins"));
    create("plain", "a");
    Table hidden = create("hidden", "a", "b");
    try (Catalog admin = Catalogs.embedded(home, Map.of())) {
      assertThat(admin.governance().owner(Securable.table(hidden.name()))).isNull();
      admin
          .governance()
          .grant(
              List.of(
                  new Grant(
                      "users",
                      Privilege.SELECT,
                      Securable.table(hidden.name()),
                      Map.of("k", "a"))));
      assertThat(admin.partitionNames(hidden.name())).containsExactly("k=a");

      assertThat(client.get_all_tables("default")).containsExactly("plain");
      assertThatThrownBy(() -> client.get_partition_names("default", "hidden", (short) -1))
          .hasMessageContaining("PERMISSION_DENIED");
      assertThatThrownBy(
              () ->
                  client.exchange_partitions(
                      Map.of("k", "b"), "default", "hidden", "default", "plain"))
          .hasMessageContaining("PERMISSION_DENIED");
      admin.dropTable(hidden.name(), true);
    }

    List<NotificationEvent> events =
        client.get_next_notification(new NotificationEventRequest(start)).getEvents();
    assertThat(events)
        .extracting(NotificationEvent::getEventId)
        .containsExactlyElementsOf(
            LongStream.rangeClosed(start + 1, client.get_current_notificationEventId().getEventId())
                .boxed()
                .toList());
    assertThat(events.toString()).contains("plain").doesNotContain("hidden");
  }
}
