package dev.talaria.ui.connect;

import dev.talaria.config.ConfigException;
import dev.talaria.config.Overrides;
import dev.talaria.config.ServerEntry;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Sheet;
import dev.talaria.ui.base.Views;
import dev.talaria.ui.model.Workspace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;

/** Asks for a command line or URL that is in no config, with its variables or headers. */
public final class ConnectSheet {
  private final Workspace workspace;
  private final Sheet sheet;
  @FXML private TextField target;
  @FXML private Label extrasTitle;
  @FXML private TextArea extras;
  @FXML private Notice problem;

  public ConnectSheet(Workspace workspace) {
    this.workspace = workspace;
    sheet = new Sheet("Connect to a server", Views.load(this, "ConnectSheet.fxml"));
    ObservableValue<Boolean> url = target.textProperty().map(ServerEntry::isUrl);
    extrasTitle.textProperty().bind(url.map(is -> is ? "Headers" : "Variables"));
    extras.accessibleTextProperty().bind(extrasTitle.textProperty());
    extras
        .promptTextProperty()
        .bind(url.map(is -> (is ? "Name: value" : "NAME=value") + ", one a line (optional)"));
    sheet.cancelButton("Cancel");
    sheet
        .primary("Connect", this::connect)
        .disableProperty()
        .bind(target.textProperty().map(String::isBlank));
  }

  public void show(Node inWindow) {
    sheet.size(620, 0).focus(target).show(inWindow);
  }

  private void connect() {
    try {
      ServerEntry entry = ServerEntry.typed(target.getText(), workspace.environment());
      Overrides overrides = overrides(entry.definition().isStdio());
      sheet.close();
      workspace.adopt(entry, overrides).restart();
    } catch (ConfigException e) {
      problem.fail(e);
    }
  }

  private Overrides overrides(boolean stdio) throws ConfigException {
    Map<String, String> pairs = new LinkedHashMap<>();
    List<String> lines = extras.getText().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).split(stdio ? "=" : ":", 2);
      if (parts.length == 2 && !parts[0].isBlank()) {
        pairs.put(parts[0].strip(), stdio ? parts[1] : parts[1].strip());
      } else if (!lines.get(i).isBlank()) {
        throw new ConfigException(
            "Write line " + (i + 1) + " as " + (stdio ? "NAME=value." : "Name: value."));
      }
    }
    return new Overrides(
        stdio ? pairs : Map.of(),
        stdio ? Map.of() : pairs,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Map.of());
  }
}
