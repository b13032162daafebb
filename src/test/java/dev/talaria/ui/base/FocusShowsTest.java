package dev.talaria.ui.base;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.ui.viewer.Syntax;
import dev.talaria.ui.viewer.TextView;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A control must look different once Tab has reached it. */
class FocusShowsTest {
  @RegisterExtension final Ui ui = new Ui();

  static Stream<Named<Supplier<Node>>> controls() {
    return Stream.of(
        Named.of("a check box", () -> new CheckBox("Restart it first")),
        Named.of("a text", () -> new TextView("", Syntax.PLAIN)),
        Named.of("a flat text", () -> Nodes.styled(new TextView("", Syntax.PLAIN), "flat")));
  }

  @ParameterizedTest
  @MethodSource("controls")
  void tabChangesTheLookOf(Supplier<Node> maker) {
    VBox pane = ui.show(() -> new VBox(new Button("Before"), maker.get()));
    Node control = ui.get(() -> pane.getChildren().getLast());
    ui.click("Before");
    List<Integer> resting = ui.get(() -> pixels(control));
    ui.key("Tab");
    ui.until("the focus", () -> control.equals(pane.getScene().getFocusOwner()));
    assertThat(ui.get(() -> pixels(control).equals(resting))).isFalse();
  }

  private static List<Integer> pixels(Node node) {
    WritableImage shot = node.snapshot(null, null);
    int width = (int) shot.getWidth();
    return IntStream.range(0, width * (int) shot.getHeight())
        .mapToObj(at -> shot.getPixelReader().getArgb(at % width, at / width))
        .toList();
  }
}
