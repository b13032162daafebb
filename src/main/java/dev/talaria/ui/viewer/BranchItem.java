package dev.talaria.ui.viewer;

import dev.talaria.ui.base.Fx;
import java.util.List;
import javafx.scene.control.TreeItem;

/** A tree item whose children are made when it is first opened. */
final class BranchItem extends TreeItem<Branch> {
  private boolean filled;

  BranchItem(Branch branch) {
    super(branch);
    expandedProperty().addListener((_, _, _) -> opened());
  }

  @Override
  public boolean isLeaf() {
    return getValue().isLeaf();
  }

  /** Opens the item with children that were made beforehand. */
  void open(List<Branch> children) {
    fill(children);
    setExpanded(true);
  }

  BranchItem child(int index) {
    return (BranchItem) getChildren().get(index);
  }

  private void opened() {
    if (filled) {
      return;
    }
    if (getValue().isSmall()) {
      fill(getValue().children());
    } else {
      Fx.background(getValue()::children, this::fill, _ -> setExpanded(false));
    }
  }

  private void fill(List<Branch> children) {
    if (!filled) {
      filled = true;
      getChildren().setAll(children.stream().map(BranchItem::new).toList());
    }
  }
}
