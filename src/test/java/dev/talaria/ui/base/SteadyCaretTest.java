package dev.talaria.ui.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SteadyCaretTest {
  @RegisterExtension static final Ui ui = new Ui();

  private static List<Double> carets(List<TextInputControl> fields) {
    return fields.stream().map(field -> field.lookup(".caret").getOpacity()).toList();
  }

  @Test
  void theCaretShowsInTheFocusedFieldWhileNothingIsSelected() {
    List<TextInputControl> fields =
        ui.get(() -> List.of(new TextField("a"), new PasswordField(), new TextArea("c")));
    ui.show(() -> new VBox(fields.toArray(TextInputControl[]::new)));
    ui.until("the skins", () -> fields.stream().allMatch(it -> it.lookup(".caret") != null));

    ui.run(fields.get(1)::requestFocus);
    assertThat(ui.get(() -> carets(fields))).containsExactly(0.0, 1.0, 0.0);
    ui.run(fields.get(2)::requestFocus);
    assertThat(ui.get(() -> carets(fields))).containsExactly(0.0, 0.0, 1.0);
    ui.run(fields.get(2)::selectAll);
    assertThat(ui.get(() -> carets(fields))).containsExactly(0.0, 0.0, 0.0);
  }
}
