package dev.talaria.ui.inbox;

import dev.talaria.input.ChatClient;
import dev.talaria.input.EndpointException;
import dev.talaria.input.ModelEndpoint;
import dev.talaria.store.Environment;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Sheet;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The endpoint that the user has chosen. A typed key lasts until the window closes. */
final class ModelChoice {
  private final Environment environment;
  private String typedKey = "";
  private @Nullable ChatClient client;

  ModelChoice(Environment environment) {
    this.environment = environment;
  }

  /** Goes on with the chosen endpoint, after asking for one if there is none that can be used. */
  void use(Node inWindow, Consumer<ChatClient> then) {
    if (client != null) {
      then.accept(client);
      return;
    }
    Fx.background(
        () -> connect(ModelEndpoint.saved(environment).orElseThrow(), ""),
        then,
        _ -> edit(inWindow, then));
  }

  private ChatClient connect(ModelEndpoint endpoint, String key) throws EndpointException {
    return new ChatClient(endpoint, key.isBlank() ? endpoint.key(environment) : key, environment);
  }

  void edit(Node inWindow, Consumer<ChatClient> then) {
    Fx.background(
        () -> ModelEndpoint.saved(environment),
        saved -> new Editor(saved, then).sheet.show(inWindow),
        failure -> {
          Editor editor = new Editor(Optional.empty(), then);
          editor.notice.fail(failure);
          editor.sheet.show(inWindow);
        });
  }

  /** The sheet in which it is chosen. */
  private final class Editor {
    private final TextField url = new TextField();
    private final TextField model = new TextField();
    private final TextField variable = new TextField();
    private final TextField key = new PasswordField();
    private final Notice notice = new Notice();
    private final Sheet sheet;

    Editor(Optional<ModelEndpoint> saved, Consumer<ChatClient> then) {
      saved.ifPresent(endpoint -> {
        url.setText(endpoint.url().toString());
        model.setText(endpoint.model());
        variable.setText(endpoint.keyVariable());
      });
      key.setText(typedKey);
      VBox fields =
          new VBox(
              10,
              field("Base URL", url, "http://localhost:11434/v1"),
              field("Model", model, "The server's hint, if empty"),
              field("Variable that holds the key", variable, "OPENAI_API_KEY"),
              field("Or the key itself", key, "Kept until the window closes, never stored"),
              notice);
      sheet = new Sheet("An OpenAI-compatible endpoint", fields).size(460, 0).focus(url);
      sheet.cancelButton("Cancel");
      sheet.primary("Use it", () -> save(then));
    }

    private static Node field(String name, TextField field, String prompt) {
      field.setPromptText(prompt);
      field.setAccessibleText(name);
      return new VBox(4, Nodes.label(name, "strong"), field);
    }

    private void save(Consumer<ChatClient> then) {
      try {
        ModelEndpoint endpoint =
            ModelEndpoint.of(url.getText(), model.getText(), variable.getText());
        ChatClient chosen = connect(endpoint, key.getText());
        Fx.background(
            () -> {
              endpoint.save(environment);
              return chosen;
            },
            _ -> {
              typedKey = key.getText();
              client = chosen;
              sheet.close();
              then.accept(chosen);
            },
            notice::fail);
      } catch (EndpointException e) {
        notice.fail(e);
      }
    }
  }
}
