package dev.talaria.ui.form;

import dev.talaria.form.Draft;
import dev.talaria.ui.base.Nodes;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Toggle;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** True, false or neither. A check box could not tell false from not sent. */
final class BooleanEditor implements Editor {
  private final ToggleGroup group = new ToggleGroup();
  private final ToggleButton yes;
  private final HBox row;

  BooleanEditor(Site site, Draft entry) {
    yes = option(site, "true", "left-pill", entry);
    HBox pills = new HBox(yes, option(site, "false", "right-pill", entry));
    Label absence = Nodes.label(site.absence(), "absence");
    row = Nodes.row(pills, Nodes.showWhen(absence, group.selectedToggleProperty().isNull()));
    group.selectedToggleProperty().subscribe((_, _) -> site.changed().run());
  }

  private ToggleButton option(Site site, String word, String style, Draft entry) {
    ToggleButton button = Nodes.styled(new ToggleButton(word), "small", style);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setUserData(new Draft.Raw(word));
    button.setToggleGroup(group);
    button.setSelected(entry.equals(button.getUserData()));
    return site.named(button, "%s " + word);
  }

  @Override
  public Node node() {
    return row;
  }

  @Override
  public Draft draft() {
    Toggle chosen = group.getSelectedToggle();
    return chosen == null ? Draft.UNSET : (Draft) chosen.getUserData();
  }

  @Override
  public void focus() {
    yes.requestFocus();
  }
}
