package dev.talaria.ui.inbox;

import dev.talaria.input.Consent;
import dev.talaria.input.Inbox;
import dev.talaria.input.Question;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Segments;
import dev.talaria.ui.base.Ticker;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.base.Views;
import dev.talaria.ui.viewer.JsonTree;
import java.time.Duration;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import tools.jackson.databind.JsonNode;

/** What surrounds every question: who asks, the time left, the request as JSON, and the buttons. */
final class QuestionFrame extends BorderPane {
  private final Question question;
  private final Inbox inbox;
  private final Ticker ticker = new Ticker(Duration.ofSeconds(1), this::showClock);
  private boolean answered;

  @FXML private BorderPane middle;
  @FXML private HBox header;
  @FXML private Label title;
  @FXML private Label clock;
  @FXML private Button hold;
  @FXML private Notice notice;
  @FXML private FlowPane buttons;

  QuestionFrame(Question question, Inbox inbox) {
    this.question = question;
    this.inbox = inbox;
    Views.load(this, "QuestionFrame.fxml");
    title.setText(QuestionView.title(question));
    hold.managedProperty().bind(hold.visibleProperty());
    hold.setTooltip(new Tooltip("Lift the timeout for this one request"));
    hold.setOnAction(_ -> {
      question.hold();
      showClock();
    });
    sceneProperty().subscribe(_ -> showClock());
  }

  void fill(Node body, Node... actions) {
    Segments views = new Segments("Request", "JSON");
    views
        .selectedProperty()
        .subscribe(
            view -> middle.setCenter(view.equals("JSON") ? new JsonTree(question.params()) : body));
    header.getChildren().add(views);
    buttons.getChildren().setAll(actions);
  }

  Notice notice() {
    return notice;
  }

  /** Whether the user has answered, as opposed to the request having ended by itself. */
  boolean answered() {
    return answered;
  }

  void answer(JsonNode result) {
    answered |= inbox.answer(question, result);
  }

  void refuse() {
    answered |= inbox.refuse(question);
  }

  /** The two ways to say no to an elicitation. */
  Node declineButtons() {
    Button decline = Nodes.button("Decline", this::refuse);
    decline.setTooltip(new Tooltip("Tell the server no"));
    Button cancel = Nodes.button("Cancel the request", () -> answer(Consent.CANCEL.result()));
    cancel.setTooltip(new Tooltip("Tell the server that you made no choice"));
    return new HBox(6, decline, cancel);
  }

  private void showClock() {
    Optional<Long> seconds = question.timeLeft().map(Duration::toSeconds);
    hold.setVisible(seconds.isPresent());
    clock.setText(seconds.map(left -> "%d:%02d left".formatted(left / 60, left % 60)).orElse(""));
    (seconds.filter(left -> left <= 15).isPresent() ? Tone.DANGER : Tone.NEUTRAL).paint(clock);
    if (seconds.isPresent() && getScene() != null) {
      ticker.play();
    } else {
      ticker.stop();
    }
  }
}
