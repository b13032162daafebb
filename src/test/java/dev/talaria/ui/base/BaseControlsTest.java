package dev.talaria.ui.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.geometry.Bounds;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BaseControlsTest {
  @RegisterExtension final Ui ui = new Ui();

  @Test
  void aVeryLongListKeepsAThumbToDrag() {
    ListView<Integer> list =
        ui.show(() -> new ListView<>(FXCollections.observableList(Collections.nCopies(50_000, 0))));
    ui.until("the scroll bar", () -> list.lookup(".scroll-bar:vertical > .thumb") != null);
    Bounds thumb = ui.get(() -> list.lookup(".scroll-bar:vertical > .thumb").getLayoutBounds());
    assertThat(thumb.getHeight()).isEqualTo(24);
    assertThat(thumb.getWidth()).isEqualTo(8);
  }

  @Test
  void batchesKeepEveryItemInOrder() {
    List<List<Integer>> batches = new ArrayList<>();
    ui.show(Pane::new);
    Consumer<Integer> sink = Fx.batched(batches::add);
    ui.run(() -> IntStream.range(0, 10_000).forEach(sink::accept));
    ui.until("the batch", () -> !batches.isEmpty());
    assertThat(batches).containsExactly(IntStream.range(0, 10_000).boxed().toList());
  }

  @Test
  void failedWorkIsShownInPlace() {
    Notice notice = ui.show(Notice::new);
    Fx.background(
        () -> {
          throw new UncheckedIOException(new NoSuchFileException("notes.yaml"));
        },
        notice::fail);
    ui.see("notes.yaml: no such file");
  }

  @Test
  void aSheetHoldsTheKeyboardAndGivesItBack() {
    List<String> done = new CopyOnWriteArrayList<>();
    Button below = ui.show(() -> Nodes.button("Below", () -> done.add("below")));
    Runnable ask = () -> Sheet.confirm(below, "End it?", "It ends.", "End", () -> done.add("end"));
    ui.run(ask);
    ui.key("Esc");
    ui.miss("End it?");
    ui.run(ask);
    ui.key("Enter");
    ui.miss("End it?");
    assertThat(done).isEmpty();

    ui.run(ask);
    ui.type(KeyCode.TAB, 3);
    ui.key("Enter");
    ui.miss("End it?");
    assertThat(done).containsExactly("end");
    assertThat(ui.get(() -> below.getScene().getFocusOwner())).isSameAs(below);

    ui.run(() -> Sheet.ask(below, "Name", "", "Save", done::add));
    ui.write("first");
    ui.key("Enter");
    ui.miss("Save");
    assertThat(done).containsExactly("end", "first");
  }

  @Test
  void textCanBeSelectedAndCopied() {
    ui.show(() -> new VBox(new SelectableText("alpha important omega")));
    ui.doubleClickOn(ui.find(".text", Text.class));
    ui.key("Shortcut+C");
    assertThat(ui.clipboard()).isEqualTo("important");
  }

  @Test
  void oneSegmentIsAlwaysSelected() {
    Segments views = ui.show(() -> new Segments("Form", "JSON"));
    ui.click("JSON");
    ui.click("JSON");
    assertThat(ui.get(views::selected)).isEqualTo("JSON");
    assertThat(ui.find("JSON", ToggleButton.class).isSelected()).isTrue();
  }
}
