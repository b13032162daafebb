package dev.talaria.ui.form;

import dev.talaria.form.Draft;
import dev.talaria.ui.base.Nodes;
import javafx.scene.Node;
import javafx.scene.control.Label;

/** Stands where nothing can be typed: the field is null, or it takes no other value. */
final class FixedEditor implements Editor {
  private final Label label;
  private final Draft draft;

  FixedEditor(Site site, Draft draft) {
    this.draft = draft;
    label =
        Nodes.label(draft.equals(Draft.NULL) ? "null is sent" : site.absence(), "mono", "fixed");
    label.setMaxWidth(Double.MAX_VALUE);
  }

  @Override
  public Node node() {
    return label;
  }

  @Override
  public Draft draft() {
    return draft;
  }

  @Override
  public void focus() {
    label.requestFocus();
  }
}
