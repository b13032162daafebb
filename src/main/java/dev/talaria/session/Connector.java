package dev.talaria.session;

import dev.talaria.config.Launch;
import dev.talaria.config.Target;
import dev.talaria.store.Environment;
import dev.talaria.transport.StdioTransport;
import dev.talaria.transport.Transport;
import dev.talaria.transport.Wire;
import dev.talaria.transport.auth.SignIn;
import dev.talaria.transport.http.HttpTransport;

/** Makes the transport for each connection attempt. */
@FunctionalInterface
public interface Connector {
  Transport create(Wire wire);

  /** The transport that a launch asks for. */
  static Connector of(Launch launch, Environment environment, SignIn signIn) {
    return wire ->
        switch (launch.target()) {
          case Target.Command command -> new StdioTransport(command, wire, environment);
          case Target.Url url -> new HttpTransport(url, wire, environment, signIn);
        };
  }
}
