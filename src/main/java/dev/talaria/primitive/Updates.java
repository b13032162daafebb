package dev.talaria.primitive;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import dev.talaria.session.Session;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Tells which subscribed resources a session's server says have changed. */
public record Updates(Session session, Consumer<String> changed) implements Session.Listener {
  /** An update may name a part of the resource that was subscribed to. */
  @Override
  public void notified(String method, JsonNode params) {
    if (method.equals(Methods.RESOURCE_UPDATED)) {
      String uri = Json.text(params, "uri");
      session.subscriptions().stream().filter(watched -> isWithin(uri, watched)).forEach(changed);
    }
  }

  private static boolean isWithin(String uri, String watched) {
    return uri.equals(watched)
        || (uri.startsWith(watched)
            && (watched.endsWith("/") || "/#?".indexOf(uri.charAt(watched.length())) >= 0));
  }
}
