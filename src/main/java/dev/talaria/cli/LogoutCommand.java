package dev.talaria.cli;

import dev.talaria.config.Catalog;
import dev.talaria.config.ConfigException;
import dev.talaria.config.Launch;
import dev.talaria.json.Json;
import dev.talaria.transport.auth.TokenStore;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code talaria logout}. */
@Command(name = "logout", description = "Forget an HTTP server's OAuth tokens.")
final class LogoutCommand implements Action {
  @Parameters(index = "0", paramLabel = "SERVER", description = LoginCommand.SERVER)
  private String server = "";

  @Mixin private ConfigOption config;
  @Mixin private JsonOption json;

  @Override
  public int run(Terminal terminal) throws UsageException, ConfigException, IOException {
    Launch launch = Catalog.resolve(terminal.environment(), config.file(terminal), server).launch();
    boolean removed =
        new TokenStore(terminal.environment()).signOut(LoginCommand.httpTarget(launch).url());
    if (json.wanted()) {
      terminal.print(Json.object().put("removed", removed));
    } else {
      terminal.print((removed ? "Signed out of " : "Was not signed in to ") + launch.name() + ".");
    }
    return Exit.OK;
  }
}
