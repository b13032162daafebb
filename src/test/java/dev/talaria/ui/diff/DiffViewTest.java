package dev.talaria.ui.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import dev.talaria.ui.base.Ui;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class DiffViewTest {
  private static final JsonNode BEFORE =
      Json.literal(
          "{\"sum\":3,\"at\":\"2026-01-01T10:00:00Z\",\"log\":\"a\\nb\\nc "
              + "long words ".repeat(30)
              + "\\nd\",\"gone\":{\"a\":[1]}}");
  private static final JsonNode AFTER =
      Json.literal(
          "{\"sum\":4,\"at\":\"2026-01-01T10:00:07Z\",\"log\":\"a\\nb\\nC "
              + "long words ".repeat(30)
              + "\\nd\\ne\"}");

  @RegisterExtension final Ui ui = new Ui();

  @Test
  void showsEachPathWithBothValuesAndOffersToIgnoreIt() {
    List<String> ignored = new CopyOnWriteArrayList<>();
    DiffView view = ui.show(DiffView::new);
    ui.run(() -> {
      view.setOnIgnore((difference, _) -> ignored.add(difference.path().toString()));
      view.show(BEFORE, AFTER);
    });
    ui.see("looks like a timestamp");
    assertThat(ui.text()).contains("10:00:00Z", "10:00:07Z", "removed");
    ui.click("Ignore at");
    ui.until("the click is heard", () -> ignored.equals(List.of("at")));
    ui.run(() -> view.show(BEFORE, BEFORE));
    ui.see("No differences");
  }

  @Test
  void spaceIgnoresOneDifferenceAfterAnother() {
    List<String> ignored = new CopyOnWriteArrayList<>();
    DiffView view = ui.show(DiffView::new);
    ui.run(() -> {
      view.setOnIgnore((difference, _) -> {
        ignored.add(difference.path().toString());
        view.show(Json.literal("{\"b\":1}"), Json.literal("{\"b\":2}"));
      });
      view.show(Json.literal("{\"a\":1}"), Json.literal("{\"a\":2}"));
    });
    ui.find("Ignore a", Button.class);
    ListView<?> lines = ui.find("Differences", ListView.class);
    ui.run(() -> {
      lines.requestFocus();
      lines.getSelectionModel().selectFirst();
    });
    ui.key("Space");
    ui.find("Ignore b", Button.class);
    ui.key("Space");
    ui.until("both", () -> ignored.equals(List.of("a", "b")));
  }

  @Test
  void theFocusStaysWithTheDifferencesWhenOneIsIgnored() {
    DiffView view = ui.get(DiffView::new);
    ui.show(() -> new VBox(new Button("Elsewhere"), view));
    ui.run(() -> {
      view.setOnIgnore((_, _) -> view.show(Json.literal("{\"b\":1}"), Json.literal("{\"b\":2}")));
      view.show(Json.literal("{\"a\":1}"), Json.literal("{\"a\":2}"));
    });
    ui.click("Ignore a");
    ui.find("Ignore b", Button.class);
    assertThat(ui.get(() -> view.getScene().getFocusOwner()))
        .isSameAs(ui.find("Differences", ListView.class));
  }
}
