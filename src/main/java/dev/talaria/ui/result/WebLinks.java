package dev.talaria.ui.result;

import dev.talaria.ui.base.Desktop;
import dev.talaria.ui.base.Sheet;
import dev.talaria.ui.viewer.Syntax;
import dev.talaria.ui.viewer.TextView;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import javafx.scene.Node;

/** Shows where a server's link leads before anything is opened. */
final class WebLinks {
  private WebLinks() {}

  /** Only a web address can be opened; any other can be copied. */
  static void offer(Node inWindow, String address) {
    Optional<URI> web = web(address);
    Sheet sheet =
        new Sheet(
            web.isPresent() ? "Open this link in your browser?" : "This is not a web address",
            new TextView(address, Syntax.PLAIN));
    sheet.cancelButton("Cancel");
    sheet.button("Copy", sheet.closing(() -> Desktop.copy(inWindow, address)));
    web.ifPresent(
        uri -> sheet.primary("Open", sheet.closing(() -> Desktop.of(inWindow).browse(uri))));
    sheet.show(inWindow);
  }

  private static Optional<URI> web(String address) {
    try {
      return Optional.of(new URI(address))
          .filter(uri -> String.valueOf(uri.getScheme()).matches("(?i)https?"))
          .filter(uri -> uri.getRawAuthority() != null);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
