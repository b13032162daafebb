package dev.talaria.ui.traffic;

import dev.talaria.text.Units;
import dev.talaria.ui.base.EmptyState;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.viewer.Glyphs;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** A sortable table of the tool calls that pass the filter, a row a tool. */
final class SummaryView extends TableView<ToolSummary> {
  private @Nullable Lines waiting;
  private boolean counting;

  SummaryView() {
    getStyleClass().addAll("summary", "mono", "edge-to-edge");
    setAccessibleText("Summary per tool");
    setFixedCellSize(23);
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    setPlaceholder(
        new EmptyState("No tool calls", "Call a tool, and its count and times appear here."));
    Function<Duration, String> time = took -> took.isZero() ? "" : Units.duration(took);
    column("Tool", ToolSummary::label, name -> Glyphs.line(name, 200)).setPrefWidth(260);
    figures(column("Calls", ToolSummary::calls, String::valueOf));
    figures(column("Failed", ToolSummary::failed, String::valueOf));
    figures(column("Median", ToolSummary::median, time));
    figures(column("Slowest", ToolSummary::slowest, time));
    figures(column("Received", ToolSummary::bytes, Units::bytes));
  }

  /** Sets what Enter or a double click on a row does. */
  void setOnChosen(Consumer<ToolSummary> action) {
    Runnable choose =
        () -> Optional.ofNullable(getSelectionModel().getSelectedItem()).ifPresent(action);
    Nodes.onKey(this, "Enter", choose);
    setOnMouseClicked(event -> {
      if (event.getClickCount() == 2) {
        choose.run();
      }
    });
  }

  /** Counts in the background, one count at a time however fast the lines change. */
  void show(Lines lines) {
    waiting = counting ? lines : null;
    if (counting) {
      return;
    }
    counting = true;
    Fx.background(
        () -> ToolSummary.of(lines),
        summaries -> {
          counting = false;
          getItems().setAll(summaries);
          sort();
          if (waiting != null) {
            show(waiting);
          }
        },
        _ -> counting = false);
  }

  private static void figures(TableColumn<ToolSummary, ?> column) {
    column.getStyleClass().add("align-right");
  }

  private <T> TableColumn<ToolSummary, T> column(
      String title, Function<ToolSummary, T> value, Function<T, String> text) {
    TableColumn<ToolSummary, T> column = new TableColumn<>(title);
    column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(value.apply(row.getValue())));
    column.setCellFactory(_ ->
        new TableCell<>() {
          @Override
          protected void updateItem(@Nullable T item, boolean empty) {
            super.updateItem(item, empty);
            setText(item == null ? "" : text.apply(item));
          }
        });
    getColumns().add(column);
    return column;
  }
}
