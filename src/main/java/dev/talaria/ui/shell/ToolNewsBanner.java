package dev.talaria.ui.shell;

import dev.talaria.replay.diff.ToolChange;
import dev.talaria.text.Units;
import dev.talaria.ui.base.Badge;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.SelectableText;
import dev.talaria.ui.base.Sheet;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.model.AutoRestart;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.viewer.Glyphs;
import dev.talaria.ui.viewer.Syntax;
import dev.talaria.ui.viewer.TextView;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Says which saved file restarted a server, and what has changed in its tools. */
final class ToolNewsBanner extends HBox {
  private static final int SHOWN = 3;

  private final VBox lines = Nodes.grow(new VBox(3));

  ToolNewsBanner(ServerModel server) {
    AutoRestart restarts = server.autoRestart();
    getStyleClass().add("notice");
    setMinHeight(USE_PREF_SIZE);
    getChildren().addAll(lines, Nodes.iconButton(Feather.X, "Dismiss", restarts::dismissNews));
    Nodes.showWhen(this, restarts.newsProperty().map(_ -> true).orElse(false));
    restarts
        .newsProperty()
        .subscribe(news -> {
          if (news != null) {
            show(news);
          }
        });
  }

  private void show(AutoRestart.News news) {
    List<ToolChange> changes = news.changes();
    (changes.stream().anyMatch(ToolChange::breaking) ? Tone.WARNING : Tone.ACCENT).paint(this);
    String cause =
        news.saved()
            .map(file -> "Restarted because " + file.getFileName() + " was saved. ")
            .orElse("");
    String outcome =
        changes.isEmpty()
            ? "The tools are the same."
            : Units.count(changes.size(), "change") + " in the tools:";
    lines.getChildren().setAll(new SelectableText(cause + outcome));
    changes.stream().limit(SHOWN).map(ToolNewsBanner::line).forEach(lines.getChildren()::add);
    if (changes.size() > SHOWN) {
      lines.getChildren().add(Nodes.link("Show all", () -> showAll(changes)));
    }
  }

  private static Node line(ToolChange change) {
    return Nodes.row(
        new Badge(change.label(), change.breaking() ? Tone.DANGER : Tone.SUCCESS),
        Nodes.label(Glyphs.line(change.tool(), 60), "mono"),
        Nodes.grow(new SelectableText(Glyphs.line(change.description(), 160))));
  }

  private void showAll(List<ToolChange> changes) {
    String text =
        changes.stream()
            .map(change -> change.label() + "  " + change.tool() + ": " + change.description())
            .collect(Collectors.joining("\n"));
    Sheet sheet =
        new Sheet("Changes in the tools", new TextView(text, Syntax.PLAIN)).size(760, 480);
    sheet.primary("Close", sheet::close);
    sheet.show(this);
  }
}
