package dev.talaria.ui.base;

import javafx.scene.control.Label;

/** A small pill with a word or a count. It takes no room while it has no text. */
public final class Badge extends Label {
  public Badge() {
    this("", Tone.NEUTRAL);
  }

  public Badge(String text, Tone tone) {
    getStyleClass().add("badge");
    setMinWidth(USE_PREF_SIZE);
    Nodes.showWhen(this, textProperty().isNotEmpty());
    show(text, tone);
  }

  public void show(String text, Tone tone) {
    setText(text);
    tone.paint(this);
  }
}
