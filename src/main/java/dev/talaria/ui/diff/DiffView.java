package dev.talaria.ui.diff;

import dev.talaria.replay.diff.Diff;
import dev.talaria.replay.diff.Difference;
import dev.talaria.replay.diff.SideBySide;
import dev.talaria.text.Units;
import dev.talaria.ui.base.Badge;
import dev.talaria.ui.base.EmptyState;
import dev.talaria.ui.base.Latest;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.SelectableText;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.base.Views;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Shows where two results differ: each path, with the old value left and the new one right. */
public final class DiffView extends VBox {
  private final ListView<DiffLine> list = new ListView<>();
  private final Label leftTitle = Nodes.label("Before", "section-title");
  private final Label rightTitle = Nodes.label("Now", "section-title");
  private final Notice problem = new Notice();
  private final Latest work = new Latest();
  private @Nullable BiConsumer<Difference, Boolean> ignore;

  /** The line at which Space was pressed, to be selected in the lines that follow from it. */
  private int resumeAt = -1;

  public DiffView() {
    getStyleClass().add("diff-view");
    Views.style(this, DiffView.class, "diff.css");
    list.setAccessibleText("Differences");
    list.setCellFactory(_ -> new LineCell());
    list.setMinHeight(0);
    Nodes.onKey(list, "Space", this::toggleSelected);
    list.setPlaceholder(new Label());
    Node titles = Nodes.styled(halves(leftTitle, rightTitle), "titles");
    getChildren()
        .addAll(
            problem,
            Nodes.showWhen(titles, list.itemsProperty().map(lines -> !lines.isEmpty())),
            Nodes.grow(list));
  }

  /** Names the two sides. */
  public void setTitles(String left, String right) {
    leftTitle.setText(left);
    rightTitle.setText(right);
  }

  /**
   * Offers a button at each difference. The action hears whether to ignore it or count it again.
   */
  public void setOnIgnore(BiConsumer<Difference, Boolean> action) {
    ignore = action;
  }

  /** Compares two values, off the FX thread, and shows the outcome. */
  public void show(JsonNode before, JsonNode after) {
    load(() -> DiffLine.of(Diff.between(before, after), List.of()));
  }

  public void show(List<Difference> counted, List<Difference> ignored) {
    load(() -> DiffLine.of(counted, ignored));
  }

  private void load(Callable<List<DiffLine>> lines) {
    problem.clear();
    work.run(
        lines,
        done -> {
          list.setPlaceholder(new EmptyState("No differences", "Both answers mean the same."));
          list.setItems(FXCollections.observableList(done));
          if (resumeAt >= 0) {
            list.getSelectionModel().select(Math.min(resumeAt, done.size() - 1));
            resumeAt = -1;
          }
        },
        problem::fail);
  }

  /** Presses the button of the difference that the selected line belongs to. */
  private void toggleSelected() {
    if (getScene().getFocusOwner() instanceof Button focused) {
      focused.fire();
      return;
    }
    for (int at = list.getSelectionModel().getSelectedIndex(); at >= 0; at--) {
      if (list.getItems().get(at) instanceof DiffLine.Heading heading) {
        if (ignore != null && !heading.difference().path().steps().isEmpty()) {
          resumeAt = at;
          ignore.accept(heading.difference(), !heading.ignored());
        }
        return;
      }
    }
  }

  private static HBox halves(Region left, Region right) {
    for (Region half : List.of(left, right)) {
      half.setMinWidth(0);
      half.setMaxWidth(Double.MAX_VALUE);
      HBox.setHgrow(half, Priority.ALWAYS);
    }
    HBox both = new HBox(left, right);
    left.prefWidthProperty().bind(both.widthProperty().divide(2));
    right.prefWidthProperty().bind(left.prefWidthProperty());
    return both;
  }

  private Node heading(DiffLine.Heading heading) {
    Difference difference = heading.difference();
    boolean whole = difference.path().steps().isEmpty();
    String path = whole ? "The whole result" : Units.shorten(difference.path().toString(), 300);
    HBox row =
        Nodes.styled(
            Nodes.row(new SelectableText(path, "mono", heading.ignored() ? "muted" : "strong")),
            "diff-heading");
    if (heading.ignored()) {
      row.getChildren().add(new Badge("ignored", Tone.NEUTRAL));
    } else if (!difference.change().equals("changed")) {
      row.getChildren().add(new Badge(difference.change(), Tone.NEUTRAL));
    }
    heading
        .suggestion()
        .ifPresent(kind -> row.getChildren().add(new Badge("looks like " + kind, Tone.ACCENT)));
    BiConsumer<Difference, Boolean> action = ignore;
    if (action != null && !whole) {
      String verb = heading.ignored() ? "Stop ignoring" : "Ignore";
      Button button =
          Nodes.button(
              verb,
              () -> {
                // The button is about to be replaced, which would send the focus out of this view.
                list.requestFocus();
                action.accept(difference, !heading.ignored());
              },
              "small");
      button.setAccessibleText(verb + " " + path);
      row.getChildren().addAll(Nodes.spacer(), button);
    }
    return row;
  }

  private static Node facing(SideBySide.Row row) {
    return switch (row.kind()) {
      case NOTE -> Nodes.label(row.left(), "caption", "side");
      case SAME -> halves(side(row.left(), "same"), side(row.right(), "same"));
      case REMOVED -> halves(side(row.left(), "old"), side("", "absent"));
      case ADDED -> halves(side("", "absent"), side(row.right(), "new"));
      case CHANGED -> halves(marked(row.left(), "old", row), marked(row.right(), "new", row));
    };
  }

  private static SelectableText side(String text, String style) {
    return new SelectableText(text, "mono", "side", style);
  }

  /** A side with a stronger tint behind the characters that changed. */
  private static SelectableText marked(String text, String style, SideBySide.Row row) {
    SelectableText side = side(text, style);
    javafx.scene.shape.Path mark = Nodes.styled(new javafx.scene.shape.Path(), "changed");
    mark.setManaged(false);
    side.getChildren().addFirst(mark);
    side.layoutBoundsProperty()
        .addListener(_ ->
            mark.getElements()
                .setAll(
                    side.getRangeShape(row.sharedStart(), text.length() - row.sharedEnd(), true)));
    return side;
  }

  /** As wide as the list and as high as its wrapped text. */
  private final class LineCell extends ListCell<DiffLine> {
    LineCell() {
      setPrefWidth(0);
      setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    }

    @Override
    protected void updateItem(@Nullable DiffLine line, boolean empty) {
      super.updateItem(line, empty);
      setGraphic(
          switch (line) {
            case null -> null;
            case DiffLine.Heading heading -> heading(heading);
            case DiffLine.Facing facing -> facing(facing.row());
          });
    }

    @Override
    protected double computePrefHeight(double width) {
      return getGraphic() == null
          ? 20
          : getGraphic().prefHeight(width > 0 ? width : list.getWidth());
    }

    @Override
    protected void layoutChildren() {
      super.layoutChildren();
      if (getGraphic() != null) {
        getGraphic().resizeRelocate(0, 0, getWidth(), getHeight());
      }
    }
  }
}
