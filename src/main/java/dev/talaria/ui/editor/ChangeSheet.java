package dev.talaria.ui.editor;

import dev.talaria.config.ConfigCode;
import dev.talaria.config.ServerEntry;
import dev.talaria.config.edit.Change;
import dev.talaria.config.edit.LineDiff.Line;
import dev.talaria.finding.Finding;
import dev.talaria.store.Environment;
import dev.talaria.ui.base.Desktop;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.SelectableText;
import dev.talaria.ui.base.Sheet;
import dev.talaria.ui.base.Toast;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.base.Views;
import dev.talaria.ui.viewer.Glyphs;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows the lines that an edit would change, and writes them once the person agrees. */
final class ChangeSheet {
  private static final int ROW_HEIGHT = 19;
  private static final int MOST_ROWS = 18;
  private static final int COLUMNS = 84;

  private final Change change;
  private final Environment environment;
  private final Notice notice = new Notice();
  private final VBox content = new VBox(10);

  /** Does the reading and masking that the sheet needs, so call it in the background. */
  record Preview(Change change, List<Line> lines, List<Finding> findings) {
    static Preview of(Change change) {
      return new Preview(
          change, change.diff(), change.entry().map(ServerEntry::findings).orElse(List.of()));
    }
  }

  ChangeSheet(Preview preview, Environment environment) {
    this.change = preview.change;
    this.environment = environment;
    content
        .getChildren()
        .addAll(
            new SelectableText(Places.shortPath(change.file(), environment), "mono", "muted"),
            diff(preview.lines));
    change.notes().forEach(note -> content.getChildren().add(new Notice(note, Tone.ACCENT)));
    preview.findings.stream()
        .filter(finding -> finding.code() != ConfigCode.UNSET_VARIABLE || change.notes().isEmpty())
        .limit(3)
        .forEach(finding ->
            content
                .getChildren()
                .add(
                    new Notice(
                        finding.message() + " " + finding.fix(), Tone.of(finding.severity()))));
    content.getChildren().add(notice);
    Views.style(content, ChangeSheet.class, "editor.css");
  }

  /** The callback runs on the FX thread, after the file has been written. */
  void show(Node inWindow, String title, String verb, Consumer<Change> written) {
    Sheet sheet = new Sheet(title, content).size(760, 0);
    sheet.cancelButton("Cancel");
    BooleanProperty busy = new SimpleBooleanProperty();
    Runnable write =
        () -> {
          busy.set(true);
          Fx.background(
              change::apply,
              backup -> {
                Toast.show(
                    content,
                    "Saved."
                        + backup
                            .map(file -> " Backup: " + Places.shortPath(file, environment))
                            .orElse(""));
                sheet.close();
                written.accept(change);
              },
              failure -> {
                busy.set(false);
                notice.fail(failure);
              });
        };
    sheet.primary(verb, write).disableProperty().bind(busy);
    sheet.show(inWindow);
  }

  /** Cuts a long line into rows, so that nothing that would be written is out of sight. */
  private static Stream<Line> rows(Line line) {
    String text = Glyphs.visible(line.text().replace("\t", "  "));
    int most = line.changed() ? Integer.MAX_VALUE : 3;
    int[] characters = text.codePoints().toArray();
    return IntStream.range(0, Math.clamp(Math.ceilDiv(characters.length, COLUMNS), 1, most))
        .mapToObj(row ->
            new Line(
                line.mark(),
                row == 0 ? line.number() : 0,
                new String(
                    characters,
                    row * COLUMNS,
                    Math.min(COLUMNS, characters.length - row * COLUMNS))));
  }

  private static Node diff(List<Line> lines) {
    List<Line> rows = lines.stream().flatMap(ChangeSheet::rows).toList();
    ListView<Line> list =
        Nodes.styled(new ListView<>(FXCollections.observableList(rows)), "file-diff");
    list.setAccessibleText("Changed lines");
    list.setFixedCellSize(ROW_HEIGHT);
    list.setPrefHeight(Math.min(rows.size(), MOST_ROWS) * ROW_HEIGHT + 12);
    list.setCellFactory(_ -> new LineCell());
    Runnable copy =
        () ->
            Desktop.copy(
                list,
                lines.stream()
                    .map(line -> line.mark() + line.text())
                    .collect(Collectors.joining("\n")));
    list.setContextMenu(new ContextMenu(Nodes.item("Copy the diff", copy)));
    Nodes.onKey(list, "Shortcut+C", copy);
    return Nodes.grow(list);
  }

  private static final class LineCell extends ListCell<Line> {
    private final Label number = Nodes.label("", "mono", "line-number");

    @Override
    protected void updateItem(@Nullable Line line, boolean empty) {
      super.updateItem(line, empty);
      getStyleClass().removeAll("added", "removed", "mono");
      setGraphic(line == null ? null : number);
      setText(null);
      if (line != null) {
        number.setText(
            line.mark() == '@' ? "⋮" : line.number() == 0 ? "" : Integer.toString(line.number()));
        setText(
            line.mark() == '@' ? "" : (line.number() == 0 ? ' ' : line.mark()) + " " + line.text());
        getStyleClass().add("mono");
        if (line.changed()) {
          getStyleClass().add(line.mark() == '+' ? "added" : "removed");
        }
      }
    }
  }
}
