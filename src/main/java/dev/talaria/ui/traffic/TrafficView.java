package dev.talaria.ui.traffic;

import dev.talaria.recording.Recording;
import dev.talaria.text.Units;
import dev.talaria.ui.base.EmptyState;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Preferences;
import dev.talaria.ui.base.Toast;
import dev.talaria.ui.base.Views;
import dev.talaria.ui.viewer.Copier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The timeline of some recordings beside the selected row's detail, with a filter. */
final class TrafficView extends BorderPane {
  private static final int MOST_COPIED = 10_000;

  private final Notice notice = new Notice();
  private final FilterField filter =
      new FilterField("Filter the traffic", "method:tools/call status:error …", notice);
  private final TimelineView timeline = new TimelineView();
  private final SummaryView summary = new SummaryView();
  private final ToggleButton summarised = toggle(Feather.BAR_CHART_2, "Summary per tool");
  private final DetailView detail;
  private final SplitPane split;
  private final Preferences preferences;
  private final Feed feed = new Feed(this, timeline::prepare, this::show, notice::fail);
  private final Node unconnected;
  private List<Recording> recordings = List.of();
  private @Nullable Line sought;

  /** {@code unconnected} is shown while there is no recording. */
  TrafficView(DetailView detail, Node unconnected, Preferences preferences) {
    this.preferences = preferences;
    this.detail = detail;
    this.unconnected = unconnected;
    getStyleClass().add("traffic");
    Views.style(this, TrafficView.class, "traffic.css");
    split = new SplitPane(timeline);
    timeline.setMinWidth(0);
    setTop(notice);
    filter.filter().addListener((_, _, _) -> rescan());
    summarised.selectedProperty().addListener((_, _, _) -> arrange());
    summary.setOnChosen(this::showCallsOf);
    // A new filter clears the selection and restores it, which the detail need not notice.
    timeline.onChosen(Fx.coalesced(() -> showDetail(timeline.chosen())));
    timeline.menu().getItems().add(Nodes.item("Copy the exact text", this::copy));
    Node list = timeline.list();
    Nodes.onKey(list, "Shortcut+C", this::copy);
    Nodes.onKey(list, "Shortcut+F", filter::requestFocus);
    Nodes.onKey(filter, "Enter", this::focusRows);
    Nodes.onKey(filter, "Down", this::focusRows);
    arrange();
  }

  static ToggleButton toggle(Feather icon, String name) {
    ToggleButton toggle = Nodes.styled(new ToggleButton("", new FontIcon(icon)), "small");
    toggle.setAccessibleText(name);
    Nodes.tooltip(toggle, name);
    toggle.setMinWidth(USE_PREF_SIZE);
    return toggle;
  }

  /** Makes the filter and the switches, for the tab strip. */
  HBox controls() {
    ToggleButton follow = Nodes.styled(new ToggleButton("Follow"), "small");
    follow.setMinWidth(USE_PREF_SIZE);
    follow.selectedProperty().bindBidirectional(timeline.followProperty());
    Nodes.tooltip(
        filter,
        "method:  tool:  status:  dir:in  slower:500ms  kind:  level:\ntext  \"a phrase\"  -not  this,that");
    HBox controls = Nodes.row(filter, follow, summarised);
    controls.getStyleClass().add("traffic-tools");
    Views.style(controls, TrafficView.class, "traffic.css");
    controls.setMinWidth(0);
    return controls;
  }

  ContextMenu rowMenu() {
    return timeline.menu();
  }

  List<Line> selection() {
    return timeline.selection();
  }

  void setRecordings(List<Recording> next) {
    if (!next.equals(recordings)) {
      recordings = next;
      rescan();
      arrange();
    }
  }

  /** Selects an event's row as soon as it has been found, dropping a filter that hides it. */
  void reveal(Line event) {
    sought = event;
    summarised.setSelected(false);
    timeline.followProperty().set(false);
    rescan();
  }

  /** The timeline has the whole width until a row is first selected. */
  private void showDetail(@Nullable Line line) {
    detail.show(line);
    if (line != null && !split.getItems().contains(detail)) {
      split.getItems().add(detail);
      split.setDividerPositions(0.64);
      preferences.remember("traffic", split);
    }
  }

  private void focusRows() {
    Node rows = summarised.isSelected() ? summary : timeline.list();
    if (rows.getScene() != null) {
      rows.requestFocus();
    }
  }

  private void rescan() {
    feed.set(recordings, filter.filter().getValue()::matches);
  }

  private void arrange() {
    setCenter(recordings.isEmpty() ? unconnected : summarised.isSelected() ? summary : split);
    if (summarised.isSelected()) {
      summary.show(timeline.lines());
    }
  }

  private void show(Lines lines) {
    timeline.show(lines);
    timeline.setPlaceholder(Optional.of(lines).filter(Lines::isEmpty).map(this::whyEmpty));
    detail.refresh();
    arrange();
    if (sought != null) {
      seek(sought, lines);
    }
  }

  private Node whyEmpty(Lines lines) {
    if (!lines.complete()) {
      return Nodes.label("Searching…", "muted");
    }
    return filter.getLength() == 0
        ? new EmptyState("No traffic yet", "Messages appear here as they cross the wire.")
        : FilterField.nothingMatches();
  }

  private void seek(Line event, Lines lines) {
    int index = event.seq() < event.recording().size() ? lines.indexOf(event.shownAs()) : -1;
    if (index >= 0) {
      sought = null;
      timeline.select(index);
      timeline.list().requestFocus();
      showDetail(event.shownAs());
      if (!event.equals(event.shownAs())) {
        detail.showResponse();
      }
    } else if (lines.complete()) {
      sought = filter.getLength() > 0 ? event : null;
      filter.clear();
    }
  }

  private void showCallsOf(ToolSummary tool) {
    filter.setText("tool:" + (tool.name().matches("\\S+") ? tool.name() : '"' + tool.name() + '"'));
    summarised.setSelected(false);
  }

  private void copy() {
    if (timeline.selectedCount() > MOST_COPIED) {
      Toast.show(
          this,
          "At most "
              + Units.count(MOST_COPIED, "row")
              + " can be copied. Export the recording instead.");
      return;
    }
    List<Line> chosen = selection();
    Copier.copy(
        this,
        () ->
            chosen.stream()
                .flatMap(line -> Stream.concat(Stream.of(line), line.answer().stream()))
                .map(line -> line.read().text())
                .collect(Collectors.joining("\n")));
  }
}
