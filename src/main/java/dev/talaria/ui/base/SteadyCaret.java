package dev.talaria.ui.base;

import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.skin.TextAreaSkin;
import javafx.scene.control.skin.TextFieldSkin;
import javafx.scene.shape.Path;

/**
 * Skins whose caret does not blink; {@code base.css} names them. JavaFX blinks it with an
 * animation, which runs every frame for as long as a field has the focus.
 */
public final class SteadyCaret {
  private SteadyCaret() {}

  /** For a field of one line. */
  public static final class FieldSkin extends TextFieldSkin {
    public FieldSkin(TextField field) {
      super(field);
      steady(field, field);
    }

    @Override
    public void setCaretAnimating(boolean blinking) {}
  }

  /** For a field of several lines. */
  public static final class AreaSkin extends TextAreaSkin {
    public AreaSkin(TextArea area) {
      super(area);
      for (Node child : getChildren()) {
        if (child instanceof ScrollPane pane) {
          steady(area, pane.getContent());
        }
      }
    }

    @Override
    public void setCaretAnimating(boolean blinking) {}
  }

  /** The caret is the one path whose opacity the skin has bound. */
  private static void steady(TextInputControl control, Node within) {
    for (Node node : within.lookupAll("Path")) {
      if (node instanceof Path caret && caret.opacityProperty().isBound()) {
        caret.getStyleClass().add("caret");
        caret
            .opacityProperty()
            .bind(
                Bindings.when(
                        control
                            .focusedProperty()
                            .and(control.editableProperty())
                            .and(
                                control
                                    .anchorProperty()
                                    .isEqualTo(control.caretPositionProperty())))
                    .then(1.0)
                    .otherwise(0.0));
      }
    }
  }
}
