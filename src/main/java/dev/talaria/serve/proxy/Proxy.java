package dev.talaria.serve.proxy;

import dev.talaria.config.CommandWords;
import dev.talaria.config.KnownSecrets;
import dev.talaria.config.Launch;
import dev.talaria.config.Target;
import dev.talaria.recording.Recorder;
import dev.talaria.serve.front.HttpFront;
import dev.talaria.serve.front.Listener;
import dev.talaria.serve.front.Peer;
import dev.talaria.store.Environment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Chooses how to stand in front of a server. */
public record Proxy(Launch launch, Environment environment, Recorder recorder) {
  /** A command of a host's config, which inherits this process's whole environment and folder. */
  public static Launch inheriting(
      List<String> words, Environment environment, Map<String, String> extra) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.putAll(extra);
    Target target =
        new Target.Command(
            words.getFirst(),
            words.subList(1, words.size()),
            environment.workingFolder(),
            variables,
            extra.keySet());
    Map<String, String> secrets = KnownSecrets.of(target);
    String name = KnownSecrets.hide(CommandWords.join(KnownSecrets.mask(words)), secrets.values());
    return Launch.of(name, target).withSecrets(secrets);
  }

  /** The server, for a front on another transport than its own. */
  public Peer.Source upstream() {
    return Upstream.of(launch, environment, recorder);
  }

  /** The server, for a listener. */
  public Listener.Handler overHttp() {
    return launch.target() instanceof Target.Url url && HttpRelay.suits(url)
        ? new HttpRelay(url, environment, recorder)
        : new HttpFront(upstream());
  }
}
