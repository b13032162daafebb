package dev.talaria.ui.base;

import dev.talaria.store.PrivateFiles;
import dev.talaria.text.Units;
import java.nio.file.FileSystemException;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** An error or a remark, shown in place. It takes no room until it has something to say. */
public final class Notice extends HBox {
  private final SelectableText text = new SelectableText();

  public Notice() {
    getStyleClass().add("notice");
    setMinHeight(USE_PREF_SIZE);
    setHgrow(text, Priority.ALWAYS);
    getChildren().add(text);
    Nodes.showWhen(this, text.textProperty().isNotEmpty());
  }

  public Notice(String message, Tone tone) {
    this();
    show(message, tone);
  }

  /** Says what went wrong, in the words of the failure and with no stack trace. */
  public static String describe(Throwable failure) {
    Throwable cause = failure.getCause();
    String message = failure.getMessage();
    if (cause != null && (message == null || message.equals(cause.toString()))) {
      return describe(cause);
    }
    if (failure instanceof OutOfMemoryError) {
      return "There is not enough memory for this.";
    }
    if (failure instanceof FileSystemException file) {
      return file.getFile() + ": " + PrivateFiles.cause(file);
    }
    return Units.shorten(message == null ? failure.getClass().getSimpleName() : message, 2000);
  }

  public void show(String message, Tone tone) {
    text.setText(message);
    tone.paint(this);
  }

  public void fail(Throwable failure) {
    show(describe(failure), Tone.DANGER);
  }

  public void clear() {
    text.setText("");
  }
}
