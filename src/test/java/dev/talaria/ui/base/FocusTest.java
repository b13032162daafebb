package dev.talaria.ui.base;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

class FocusTest {
  private static final PseudoClass VISIBLE = PseudoClass.getPseudoClass("focus-visible");

  @RegisterExtension final Ui ui = new Ui();

  @Test
  void showsWhereAKeySentItUntilTheMouseIsUsed() {
    ui.show(() -> {
      Button there = button("There");
      return new VBox(Nodes.button("Go", there::requestFocus), there);
    });
    Button there = ui.find("There", Button.class);
    focus("Go");
    ui.key("Space");
    ui.until("the ring", () -> there.getPseudoClassStates().contains(VISIBLE));
    ui.click("Go");
    awaitFocus("There");
    assertThat(ui.get(() -> there.getPseudoClassStates().contains(VISIBLE))).isFalse();
  }

  @Test
  void tabLeavesATextArea() {
    ui.show(() -> new VBox(new TextArea(), button("After")));
    TextArea area = ui.find(".text-area", TextArea.class);
    focus(".text-area");
    ui.key("Tab");
    awaitFocus("After");
    assertThat(ui.get(() -> area.getText())).isEmpty();
  }

  @Test
  void staysNearbyWhenItsControlGoes() {
    ui.show(() -> {
      VBox section = new VBox(button("Near"));
      section.getChildren().add(Nodes.button("Remove", () -> section.getChildren().removeLast()));
      return new VBox(button("Top"), section);
    });
    focus("Remove");
    ui.key("Space");
    awaitFocus("Near");
  }

  @Test
  void goesRoundASheetInBothDirections() {
    Button below = ui.show(() -> button("Below"));
    ui.run(() -> Sheet.ask(below, "Name", "a", "Save", _ -> {}));
    ui.key("Shift+Tab");
    awaitFocus("Save");
    ui.key("Tab");
    awaitFocus(".text-field");
  }

  @Test
  void reachesAndScrollsAPageOfPlainText() {
    ui.show(() ->
        new VBox(button("Before"), Nodes.scrolling(new SelectableText("line\n".repeat(200)))));
    ScrollPane page = ui.find(".scroll-pane", ScrollPane.class);
    focus("Before");
    ui.key("Tab");
    awaitFocus(".scroll-pane");
    ui.find(".focus-ring", FocusRing.class);
    ui.key("End");
    ui.until("the end of the page", () -> page.getVvalue() == 1);
  }

  @Test
  void escapeClosesASheetFromAList() {
    Button below = ui.show(() -> button("Below"));
    ui.run(() -> {
      ListView<String> list = new ListView<>();
      new Sheet("Choose", list).focus(list).show(below);
    });
    ui.see("Choose");
    ui.key("Esc");
    ui.miss("Choose");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void shiftF10OpensTheMenu() {
    ui.show(() -> {
      ListView<String> list = new ListView<>();
      list.setContextMenu(new ContextMenu(Nodes.item("Rename", () -> {})));
      return list;
    });
    focus(".list-view");
    ui.key("Shift+F10");
    ui.see("Rename");
  }

  private static Button button(String text) {
    return Nodes.button(text, () -> {});
  }

  private void focus(String query) {
    ui.run(ui.find(query, Node.class)::requestFocus);
  }

  private void awaitFocus(String query) {
    Node node = ui.find(query, Node.class);
    ui.until("the focus on " + query, () -> node.equals(node.getScene().getFocusOwner()));
  }
}
