package dev.talaria.ui.shell;

import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.model.Workspace;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** The strip across the top: the way home, the palette, and the ways to bring something in. */
final class TopBar extends HBox {
  TopBar(Workspace workspace, Commands commands, Theme theme, Parts parts, Image icon) {
    getStyleClass().addAll("row", "top-bar");
    getChildren()
        .addAll(
            brand(workspace, icon),
            goAnywhere(commands),
            Nodes.spacer(),
            Nodes.button("Open…", commands::chooseRecording),
            Nodes.button("Connect to…", commands::connectTyped));
    getChildren().addAll(parts.topBarActions());
    getChildren().add(menu(commands, theme));
  }

  private static Node brand(Workspace workspace, Image icon) {
    ImageView wing = new ImageView(icon);
    wing.setFitWidth(22);
    wing.setFitHeight(22);
    Label brand = Nodes.label("Talaria", "brand");
    brand.setGraphic(wing);
    brand.setOnMouseClicked(_ -> workspace.select(null));
    return brand;
  }

  private static Node goAnywhere(Commands commands) {
    Button button = Nodes.button("", commands::openPalette);
    Label prompt = Nodes.label("Go to a server, tool or command", "muted");
    Label key = Nodes.label(Nodes.keyName("Shortcut+K"), "caption");
    key.setMinWidth(USE_PREF_SIZE);
    HBox content = Nodes.row(prompt, Nodes.spacer(), key);
    // It is the one control here that gives way in a narrow window.
    button.setMinWidth(160);
    button.setPrefWidth(360);
    content.prefWidthProperty().bind(button.widthProperty().subtract(20));
    button.getStyleClass().setAll("go-anywhere");
    button.setGraphic(content);
    button.setAccessibleText(prompt.getText());
    return button;
  }

  private static Node menu(Commands commands, Theme theme) {
    Button button = Nodes.button("", () -> {}, "flat");
    button.setGraphic(Nodes.styled(new Region(), "theme-mark"));
    button.setAccessibleText("Theme and keys");
    button.setOnAction(_ -> {
      ContextMenu menu = new ContextMenu();
      for (Theme.Choice choice : Theme.Choice.values()) {
        RadioMenuItem item = new RadioMenuItem(choice.label() + " theme");
        item.setSelected(choice == theme.choice());
        item.setOnAction(_ -> theme.choose(choice));
        menu.getItems().add(item);
      }
      menu.getItems()
          .addAll(new SeparatorMenuItem(), Nodes.item("Keys and version", commands::showKeys));
      menu.show(button, Side.BOTTOM, 0, 4);
    });
    return button;
  }
}
