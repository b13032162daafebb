package dev.talaria.ui.result;

import dev.talaria.ui.base.Desktop;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/** Lets the mouse select across the paragraphs of a {@link MarkdownView}, and copies the result. */
final class ProseSelection {
  private final List<Prose> paragraphs = new ArrayList<>();
  private Place anchor = new Place(0, 0);
  private String selected = "";

  private record Place(int paragraph, int index) {
    boolean isBefore(Place other) {
      return paragraph != other.paragraph ? paragraph < other.paragraph : index < other.index;
    }
  }

  ProseSelection(Region view) {
    view.setOnMousePressed(event -> {
      view.requestFocus();
      if (event.getButton() == MouseButton.PRIMARY) {
        anchor = placeOf(event);
        int paragraph = anchor.paragraph();
        boolean whole = event.getClickCount() > 1;
        select(
            whole ? new Place(paragraph, 0) : anchor,
            whole ? new Place(paragraph, Integer.MAX_VALUE) : anchor);
      }
      event.consume();
    });
    view.setOnMouseDragged(event -> select(anchor, placeOf(event)));
    view.setOnKeyPressed(this::keyPressed);
  }

  void add(Prose paragraph) {
    paragraphs.add(paragraph);
  }

  private void keyPressed(KeyEvent event) {
    if (event.isShortcutDown() && event.getCode() == KeyCode.A) {
      select(new Place(0, 0), new Place(paragraphs.size(), 0));
      event.consume();
    } else if (event.isShortcutDown() && event.getCode() == KeyCode.C && !selected.isEmpty()) {
      Desktop.copy(selected);
      event.consume();
    }
  }

  /** The last paragraph that starts above the pointer and, among table cells, left of it. */
  private Place placeOf(MouseEvent event) {
    double x = event.getSceneX();
    double y = event.getSceneY();
    int found = -1;
    double foundTop = Double.NaN;
    for (int i = 0; i < paragraphs.size(); i++) {
      Point2D corner = paragraphs.get(i).localToScene(0, 0);
      if (corner.getY() <= y && (corner.getY() != foundTop || corner.getX() <= x)) {
        found = i;
        foundTop = corner.getY();
      }
    }
    return found < 0 ? new Place(0, 0) : new Place(found, paragraphs.get(found).indexAt(x, y));
  }

  private void select(Place one, Place other) {
    Place from = one.isBefore(other) ? one : other;
    Place to = one.isBefore(other) ? other : one;
    StringJoiner text = new StringJoiner("\n");
    for (int i = 0; i < paragraphs.size(); i++) {
      if (i < from.paragraph() || i > to.paragraph()) {
        paragraphs.get(i).select(0, 0);
      } else {
        int start = i == from.paragraph() ? from.index() : 0;
        text.add(
            paragraphs.get(i).select(start, i == to.paragraph() ? to.index() : Integer.MAX_VALUE));
      }
    }
    selected = text.toString();
  }
}
