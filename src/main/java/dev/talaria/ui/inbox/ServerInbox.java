package dev.talaria.ui.inbox;

import dev.talaria.config.Launch;
import dev.talaria.input.Inbox;
import dev.talaria.input.Inputs;
import dev.talaria.input.PageQuestion;
import dev.talaria.input.Question;
import dev.talaria.input.Responder;
import dev.talaria.input.SamplingCounts;
import dev.talaria.session.InputHandler;
import dev.talaria.session.Refusal;
import dev.talaria.ui.base.Fx;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import tools.jackson.databind.JsonNode;

/** One server's way into the inbox. Two servers may share a name, so it knows its own questions. */
final class ServerInbox implements Responder {
  private final Inbox inbox;
  private final SamplingCounts counts = new SamplingCounts();
  private final Set<Question> own =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private final ObjectProperty<SamplingCounts.Totals> totals =
      new SimpleObjectProperty<>(counts.totals());
  private final StringProperty news = new SimpleStringProperty("");
  private final Consumer<String> told = Fx.batched(all -> news.set(all.getLast()));

  ServerInbox(Inbox inbox) {
    this.inbox = inbox;
    counts.listen(Fx.coalesced(() -> totals.set(counts.totals())));
  }

  /** The handler for a connection of this server. */
  public InputHandler handler(Launch launch) {
    return new Inputs(launch, this, counts);
  }

  ObservableValue<SamplingCounts.Totals> totals() {
    return totals;
  }

  /** What last became of a request without the user's doing; empty once it is dismissed. */
  StringProperty news() {
    return news;
  }

  boolean asked(Question question) {
    return own.contains(question);
  }

  @Override
  public JsonNode respond(Question question) throws Refusal, InterruptedException {
    own.add(question);
    told.accept("");
    return inbox.respond(question);
  }

  @Override
  public void require(PageQuestion page) {
    own.add(page);
    inbox.require(page);
  }

  @Override
  public void tell(String server, String sentence) {
    told.accept(sentence);
  }
}
