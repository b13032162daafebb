package dev.talaria.ui.viewer;

import dev.talaria.ui.base.Desktop;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Toast;
import java.util.concurrent.Callable;
import javafx.scene.Node;

/** Puts a text on the clipboard that may take long to make. */
public final class Copier {
  private Copier() {}

  public static void copy(Node inWindow, Callable<String> text) {
    Fx.background(text, Desktop::copy, failure -> Toast.show(inWindow, Notice.describe(failure)));
  }
}
