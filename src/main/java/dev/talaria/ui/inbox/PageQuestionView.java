package dev.talaria.ui.inbox;

import dev.talaria.input.Consent;
import dev.talaria.input.PageQuestion;
import dev.talaria.text.Units;
import dev.talaria.ui.base.Desktop;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.SelectableText;
import dev.talaria.ui.base.Tone;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A URL elicitation: the whole address with its host set apart, opened only by the button. */
record PageQuestionView(QuestionFrame frame) implements QuestionView {
  PageQuestionView(PageQuestion page, QuestionFrame frame) {
    this(frame);
    String url = page.url().toString();
    VBox body =
        new VBox(
            new SelectableText(Units.shorten(page.message(), 20_000)),
            new SelectableText(page.host(), "page-host"),
            new SelectableText(url, "mono", "inset-box"));
    page.warnings().forEach(warning -> body.getChildren().add(new Notice(warning, Tone.WARNING)));
    body.getChildren()
        .add(
            new SelectableText(
                page.awaited()
                    ? "Talaria has not fetched this page, and does not see what you enter there."
                    : "The call has failed until you have been there. Repeat it afterwards.",
                "muted"));
    Runnable open =
        () -> {
          Desktop.of(frame).browse(page.url());
          frame.answer(Consent.ACCEPT.result());
        };
    frame.fill(
        Nodes.scrolling(Nodes.styled(body, "pane-body")),
        Nodes.button("Open in the browser", open, "accent"),
        Nodes.button("Copy the address", () -> Desktop.copy(frame, url)),
        page.awaited()
            ? new HBox(
                6,
                Nodes.button("Accept without opening", () -> frame.answer(Consent.ACCEPT.result())),
                frame.declineButtons())
            : Nodes.button("Dismiss", frame::refuse));
  }

  @Override
  public void focus() {
    frame.requestFocus();
  }
}
