package dev.talaria.ui.form;

import dev.talaria.form.Shape;
import dev.talaria.ui.base.Nodes;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The editor of an object or an array: fields under a heading, and a note on what is sent. */
abstract class GroupEditor implements Editor {
  final Site site;
  final Shape shape;
  final VBox box = Nodes.styled(new VBox(), "members");
  final Label state = Nodes.label("", "absence");

  GroupEditor(Site site, Shape shape) {
    this.site = site;
    this.shape = shape;
    Nodes.showWhen(state, state.textProperty().isNotEmpty());
  }

  /** A required group opens by itself, but only near the top, since a schema may require itself. */
  final boolean opensByItself() {
    return site.role() == Site.Role.REQUIRED && site.depth() <= 2;
  }

  final void changed() {
    refresh();
    site.changed().run();
  }

  @Override
  public final Node node() {
    return box;
  }

  @Override
  public final boolean isGroup() {
    return true;
  }
}
