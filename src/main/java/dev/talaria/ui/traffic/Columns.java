package dev.talaria.ui.traffic;

import dev.talaria.protocol.Methods;
import dev.talaria.recording.Direction;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Role;
import dev.talaria.recording.Status;
import dev.talaria.text.Units;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.viewer.Glyphs;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** The columns of one timeline row, or of the header above them. */
final class Columns extends HBox {
  private static final double BAR_WIDTH = 68;
  private static final double LONGEST_MILLIS = 30_000;
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

  private final Label time = Nodes.label("Time", "time", "muted");
  private final Label server = Nodes.label("Server", "server", "muted");
  private final Label arrow = Nodes.label("", "way");
  private final Label title = Nodes.label("Message");
  private final Label detail = Nodes.label("", "muted");
  private final Label status = Nodes.label("Status", "status");
  private final Label took = Nodes.label("Took", "took");
  private final Region bar = Nodes.styled(new Region(), "latency");
  private final Label size = Nodes.label("Size", "size");

  Columns() {
    getStyleClass().addAll("columns", "mono");
    HBox message = Nodes.grow(Nodes.styled(new HBox(title, detail), "message"));
    Nodes.showWhen(title, title.textProperty().isNotEmpty());
    Nodes.grow(detail).setMaxWidth(Double.MAX_VALUE);
    detail.setPrefWidth(0);
    detail.setMinWidth(0);
    server.managedProperty().bind(server.visibleProperty());
    // In a narrow pane the message needs the room more than its size does.
    Nodes.showWhen(
        size,
        widthProperty()
            .greaterThan(Bindings.when(server.visibleProperty()).then(720).otherwise(500)));
    Tone.NEUTRAL.paint(bar).setVisible(false);
    StackPane timing = Nodes.styled(new StackPane(bar, took), "timing");
    // A row with no outcome, such as a line of stderr, lends those columns to its message.
    Nodes.showWhen(status, status.textProperty().isNotEmpty());
    Nodes.showWhen(
        timing,
        status
            .textProperty()
            .isNotEmpty()
            .and(server.visibleProperty().not().or(widthProperty().greaterThan(580))));
    getChildren().addAll(time, server, arrow, message, status, timing, size);
    setMerged(false);
  }

  /** Rows of several servers name theirs, and tell the time of day. */
  void setMerged(boolean merged) {
    server.setVisible(merged);
    time.setMinWidth(merged ? 94 : 62);
    time.setMaxWidth(time.getMinWidth());
  }

  /** Fills the row, and returns whether it shows a timer that is running. */
  boolean show(Line line, Caption caption, Lines among) {
    Entry entry = line.entry();
    setMerged(among.merged());
    time.setText(
        among.merged() ? CLOCK.format(line.time().atZone(ZoneId.systemDefault())) : line.offset());
    server.setText(Glyphs.line(line.recording().header().server(), 40));
    title.setText(caption.title());
    detail.setText(caption.detail());
    tint(detail, caption.tone());
    int bytes = line.answer().map(Line::entry).orElse(entry).size();
    size.setText(
        entry.kind() == Kind.MESSAGE || entry.kind() == Kind.STDOUT ? Units.bytes(bytes) : "");
    showArrow(entry, caption);
    if (entry.role() == Role.REQUEST) {
      return showRequest(line, entry, among.isLive(line.recording()));
    }
    showOutcome(caption.status(), caption.tone(), Optional.empty());
    return false;
  }

  String spoken() {
    return Stream.of(time, arrow, title, detail, status, took, size)
        .map(Label::getText)
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private void showArrow(Entry entry, Caption caption) {
    if (entry.kind() == Kind.MESSAGE) {
      boolean out = entry.direction() == Direction.OUT;
      tint(arrow, out ? Tone.ACCENT : Tone.SUCCESS).setText(out ? "→" : "←");
    } else {
      tint(arrow, caption.tone()).setText(caption.tone() == Tone.NEUTRAL ? "·" : "!");
    }
  }

  private boolean showRequest(Line line, Entry entry, boolean live) {
    Status state = entry.status() == Status.PENDING && !live ? Status.NO_ANSWER : entry.status();
    if (entry.method().equals(Methods.LISTEN) && !entry.paired()) {
      // It is meant to stay unanswered, so it has no timer and its end is no failure.
      showOutcome(state == Status.PENDING ? "listening" : "ended", Tone.NEUTRAL, Optional.empty());
      return false;
    }
    boolean waiting = state == Status.PENDING;
    showOutcome(
        state.label(),
        isRefusedProbe(entry, state) ? Tone.NEUTRAL : toneOf(state),
        waiting
            ? Optional.of(Duration.between(line.time(), Instant.now()).abs())
            : line.recording().latency(entry));
    return waiting;
  }

  /** That is how an older server says which era it is of, and no failure. */
  private static boolean isRefusedProbe(Entry entry, Status state) {
    return entry.method().equals(Methods.DISCOVER)
        && (state == Status.ERROR || state == Status.NO_ANSWER);
  }

  /** The bar's scale is logarithmic, so that 5 ms and 5 s can both be told from 50 ms. */
  private void showOutcome(String text, Tone tone, Optional<Duration> latency) {
    tint(status, tone).setText(text);
    took.setText(latency.map(Units::duration).orElse(""));
    tint(bar, tone).setVisible(latency.filter(it -> it.toMillis() > 0).isPresent());
    double share =
        Math.log1p((double) latency.orElse(Duration.ZERO).toMillis()) / Math.log1p(LONGEST_MILLIS);
    bar.setMaxWidth(Math.clamp(Math.rint(share * BAR_WIDTH), 2, BAR_WIDTH));
  }

  /**
   * Rows are filled during a layout, so a new tone is applied at once, or it would be a frame late.
   */
  private static <N extends Node> N tint(N node, Tone tone) {
    if (!tone.equals(node.getUserData())) {
      node.setUserData(tone);
      tone.paint(node).applyCss();
    }
    return node;
  }

  private static Tone toneOf(Status status) {
    return switch (status) {
      case OK -> Tone.SUCCESS;
      case PENDING, INPUT_REQUIRED -> Tone.ACCENT;
      case TOOL_ERROR -> Tone.WARNING;
      case ERROR, NO_ANSWER -> Tone.DANGER;
      case NONE, CANCELLED -> Tone.NEUTRAL;
    };
  }
}
