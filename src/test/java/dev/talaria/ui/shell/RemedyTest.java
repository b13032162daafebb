package dev.talaria.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.store.Environment;
import dev.talaria.testing.Cli;
import dev.talaria.ui.base.Ui;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RemedyTest {
  @RegisterExtension final Ui ui = new Ui();
  @TempDir Path home;

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void grantingAWithheldVariableOffersToStartTheServerAgain() throws Exception {
    Environment environment = new Cli(home).with("SKY_API_KEY", "blue-and-wide").environment();
    HermesFile config = new HermesFile(home);
    config.stdio("sky", List.of("/bin/sh", "-c", "echo \"KeyError: 'SKY_API_KEY'\" >&2; exit 1"));
    config.saveApproved(environment);

    try (OpenWindow _ = OpenWindow.of(ui, environment)) {
      ui.click("sky");
      ui.fire("Connect");
      ui.fire("Show findings");
      ui.fire("Set env.SKY_API_KEY…");
      ui.fire("Write");
      ui.see("Start sky?");
      assertThat(home.resolve(".hermes/config.yaml"))
          .content()
          .contains("SKY_API_KEY: \"${SKY_API_KEY}\"");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aHostWithNoVariablesGetsItsEntryOpenedInstead() throws Exception {
    Environment environment = new Cli(home).with("SKY_API_KEY", "blue-and-wide").environment();
    Path file = home.resolve(".config/Claude/claude_desktop_config.json");
    Files.createDirectories(file.getParent());
    Files.writeString(
        file,
        """
        {"mcpServers": {"sky": {"command": "/bin/sh",
          "args": ["-c", "echo \\"KeyError: 'SKY_API_KEY'\\" >&2; exit 1"]}}}
        """);
    try (OpenWindow _ = OpenWindow.of(ui, environment)) {
      ui.click("sky");
      ui.fire("Connect");
      ui.see("Check this once");
      ui.key("Enter");
      ui.fire("Show findings");
      ui.see(
          "Claude Desktop does not expand variables, so env.SKY_API_KEY needs the value itself.");
      assertThat(ui.text()).doesNotContain("Set env.SKY_API_KEY");
      ui.fire("Edit the entry…");
      ui.see("Edit sky");
    }
  }
}
