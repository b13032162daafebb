package dev.talaria.ui.tools;

import dev.talaria.calls.CallBook;
import dev.talaria.ui.base.Latest;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Sheet;
import dev.talaria.ui.viewer.Glyphs;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The filterable list of tools, each with its saved calls under it. */
final class ToolList extends VBox {
  private final TextField filter = new TextField();
  private final ListView<Line> list = new ListView<>();
  private final Latest filtering = new Latest();
  private final Memory memory;
  private final Consumer<Line> chosen;
  private List<ListedTool> tools = List.of();
  private String selectedTool = "";
  private Optional<String> selectedCall = Optional.empty();
  private boolean updating;

  /** A tool, or one of its saved calls. */
  record Line(ListedTool tool, Optional<String> savedCall) {}

  /** Choosing a tool shows it; a saved call fills the form only when it is opened. */
  ToolList(Memory memory, Consumer<Line> chosen, Consumer<Line> opened) {
    this.memory = memory;
    this.chosen = chosen;
    getStyleClass().add("tool-list");
    filter.setPromptText("Filter tools");
    filter.setAccessibleText("Filter tools");
    filter.textProperty().subscribe((_, _) -> update());
    VBox.setMargin(filter, new Insets(10, 8, 6, 8));
    list.getStyleClass().add("nav-list");
    list.setAccessibleText("Tools");
    list.setFixedCellSize(28);
    list.setPlaceholder(Nodes.label("No tool matches", "muted"));
    list.setCellFactory(_ -> new ToolCell(opened, this::delete));
    list.getSelectionModel().selectedItemProperty().subscribe((_, line) -> selected(line));
    getChildren().addAll(filter, Nodes.grow(list));
    memory.pages().subscribe((_, _) -> update());

    Nodes.onKey(filter, "Down", () -> enterList(_ -> list.requestFocus()));
    Nodes.onKey(filter, "Enter", () -> enterList(opened));
    Nodes.onKey(list, "Enter", () -> current().ifPresent(opened));
    Nodes.onKey(list, "Delete", () -> current().ifPresent(this::delete));
  }

  void show(List<ListedTool> listed) {
    tools = listed;
    update();
  }

  /** Marks a line as the current one, clearing a filter that would hide it. */
  void select(String tool, Optional<String> savedCall) {
    selectedTool = tool;
    selectedCall = savedCall;
    if (!mark()) {
      filter.clear();
    }
  }

  private Optional<Line> current() {
    return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
  }

  private void enterList(Consumer<Line> then) {
    if (current().isEmpty() || !filter.getText().isEmpty()) {
      list.getSelectionModel().selectFirst();
    }
    current().ifPresent(then);
  }

  private void selected(@Nullable Line line) {
    if (line != null && !updating) {
      selectedTool = line.tool().name();
      selectedCall = line.savedCall();
      chosen.accept(line);
    }
  }

  private void update() {
    List<ListedTool> all = tools;
    Map<String, CallBook.Page> pages = memory.pages().getValue();
    String query = filter.getText();
    filtering.run(() -> lines(all, pages, query), this::showLines, _ -> showLines(List.of()));
  }

  /** Tools whose name matches come before those that match only by description. */
  private static List<Line> lines(
      List<ListedTool> tools, Map<String, CallBook.Page> pages, String query) {
    List<String> terms = List.of(query.toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
    List<Line> byName = new ArrayList<>();
    List<Line> others = new ArrayList<>();
    for (ListedTool tool : tools) {
      Set<String> saved = pages.getOrDefault(tool.name(), CallBook.Page.BLANK).saved().keySet();
      String savedText = String.join(" ", saved).toLowerCase(Locale.ROOT);
      if (terms.stream()
          .allMatch(term -> tool.searchText().contains(term) || savedText.contains(term))) {
        List<Line> into =
            terms.stream().allMatch(tool.name().toLowerCase(Locale.ROOT)::contains)
                ? byName
                : others;
        into.add(new Line(tool, Optional.empty()));
        saved.forEach(name -> into.add(new Line(tool, Optional.of(name))));
      }
    }
    byName.addAll(others);
    return byName;
  }

  private void showLines(List<Line> lines) {
    updating = true;
    list.getSelectionModel().clearSelection();
    list.getItems().setAll(lines);
    updating = false;
    mark();
  }

  private boolean mark() {
    int found = -1;
    for (int i = 0; i < list.getItems().size(); i++) {
      Line line = list.getItems().get(i);
      if (line.tool().name().equals(selectedTool)
          && (found < 0 || line.savedCall().equals(selectedCall))) {
        found = i;
      }
    }
    if (found >= 0 && found != list.getSelectionModel().getSelectedIndex()) {
      updating = true;
      list.getSelectionModel().select(found);
      updating = false;
      if (list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
        flow.scrollTo(found);
      } else {
        list.scrollTo(Math.max(0, found - 8));
      }
    }
    return found >= 0;
  }

  private void delete(Line line) {
    line.savedCall()
        .ifPresent(name ->
            Sheet.confirm(
                this,
                "Delete the saved call?",
                Glyphs.line(name, 200),
                "Delete",
                () -> memory.delete(line.tool(), name)));
  }
}
