package dev.talaria.ui.resources;

import dev.talaria.primitive.Updates;
import dev.talaria.session.Answer;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.model.ServerModel;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;

/** The resources that one server's session is subscribed to, and which have changed unread. */
final class Watching {
  private final ServerModel server;
  private final Set<String> stale = new HashSet<>();
  private final IntegerProperty revision = new SimpleIntegerProperty();

  Watching(ServerModel server) {
    this.server = server;
    Consumer<String> updated =
        Fx.batched(uris -> {
          stale.addAll(uris);
          changed();
        });
    server
        .sessionProperty()
        .subscribe(_ -> {
          server.session().ifPresent(session -> session.listen(new Updates(session, updated)));
          stale.clear();
          changed();
        });
  }

  /** Grows with every change. */
  ObservableValue<Number> revisionProperty() {
    return revision;
  }

  boolean watches(String uri) {
    return server.session().filter(session -> session.subscriptions().contains(uri)).isPresent();
  }

  boolean isStale(String uri) {
    return stale.contains(uri);
  }

  /** Notes that the resource is being read again. */
  void freshen(String uri) {
    stale.remove(uri);
    changed();
  }

  /** Subscribes, or unsubscribes. A refusal goes to the notice. */
  void toggle(String uri, Notice notice) {
    boolean watched = watches(uri);
    server
        .session()
        .ifPresent(session ->
            Fx.background(
                () -> {
                  if (!watched) {
                    return session.subscribe(uri);
                  }
                  session.unsubscribe(uri);
                  return Optional.<Answer>empty();
                },
                refusal -> {
                  refusal.ifPresent(error ->
                      notice.show(
                          "The server refused the subscription: " + error.errorText(),
                          Tone.DANGER));
                  freshen(uri);
                },
                failure -> {
                  notice.fail(failure);
                  changed();
                }));
  }

  private void changed() {
    revision.set(revision.get() + 1);
  }
}
