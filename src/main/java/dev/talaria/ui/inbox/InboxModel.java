package dev.talaria.ui.inbox;

import dev.talaria.input.Inbox;
import dev.talaria.input.Question;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.model.ServerModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The window's inbox, with each server's sampling counts. Use it on the FX thread. */
final class InboxModel {
  private final Inbox inbox = new Inbox();
  private final ObjectProperty<List<Question>> waiting = new SimpleObjectProperty<>(List.of());

  private final Map<String, ServerInbox> byServer = new HashMap<>();

  public InboxModel() {
    Runnable read = Fx.coalesced(() -> waiting.set(inbox.waiting()));
    inbox.listen(read::run);
  }

  /** What belongs to one server, through all its connections. */
  public ServerInbox of(ServerModel server) {
    return byServer.computeIfAbsent(server.key(), _ -> new ServerInbox(inbox));
  }

  /** The oldest first. */
  ObservableValue<List<Question>> waiting() {
    return waiting;
  }

  Inbox inbox() {
    return inbox;
  }
}
