package io.forager.app.console;

import io.forager.app.gateway.ServedSession;
import io.forager.app.http.HttpFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The SQL sessions of one browser: one for each tab whose editor has been used. */
final class Editors {
  private static final int MAX_OPEN = 20;
  private static final int GONE = 410;

  private final Map<String, ServedSession> open = new LinkedHashMap<>(MAX_OPEN, 0.75f, true);

  /** Returns the editor's id. At the limit, the one that was left longest makes room. */
  synchronized String add(ServedSession session) {
    if (open.size() == MAX_OPEN) {
      close(open.keySet().iterator().next());
    }
    String id = UUID.randomUUID().toString();
    open.put(id, session);
    return id;
  }

  /** One that has ended is not quietly replaced, since its user may think a transaction open. */
  synchronized ServedSession get(String id) {
    ServedSession session = open.get(id);
    if (session == null || !session.isOpen()) {
      throw new HttpFailure(
          GONE,
          "SESSION_ENDED",
          "This editor's session has ended, and with it its settings, temporary views and any open"
              + " transaction. Run the statement again to start a new one");
    }
    return session;
  }

  synchronized void close(String id) {
    ServedSession session = open.remove(id);
    if (session != null) {
      session.close();
    }
  }

  synchronized void closeAll() {
    List.copyOf(open.keySet()).forEach(this::close);
  }
}
