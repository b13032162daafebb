package dev.talaria.ui.overview;

import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Views;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.model.Workspace;
import java.util.Collections;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** The overview's sections, in two columns where there is room. */
public final class OverviewPane extends ScrollPane {
  private static final double TWO_COLUMNS = 740;

  private final VBox left = new VBox(20);
  private final VBox right = new VBox(20);
  private final GridPane columns = Nodes.styled(new GridPane(), "overview");

  /** {@code more} are further sections, for the second column. */
  public OverviewPane(ServerModel server, Workspace workspace, List<Node> more) {
    Views.style(this, OverviewPane.class, "overview.css");
    left.getChildren()
        .addAll(
            new IdentitySection(server),
            new LaunchSection(server),
            new InstructionsSection(server));
    right
        .getChildren()
        .addAll(
            new ConnectionSection(server, workspace),
            new ProcessSection(server),
            new RecordedListsSection(server));
    right.getChildren().addAll(more);
    columns.getChildren().addAll(left, right);
    Nodes.scroll(this, columns);
    widthProperty().map(width -> width.doubleValue() >= TWO_COLUMNS).subscribe(this::arrange);
  }

  private void arrange(boolean wide) {
    GridPane.setConstraints(right, wide ? 1 : 0, wide ? 0 : 1);
    ColumnConstraints share = new ColumnConstraints();
    share.setPercentWidth(wide ? 50 : 100);
    columns.getColumnConstraints().setAll(Collections.nCopies(wide ? 2 : 1, share));
  }
}
