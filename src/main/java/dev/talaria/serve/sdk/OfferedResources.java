package dev.talaria.serve.sdk;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Text resources that one URI template reaches, and that may change. */
public interface OfferedResources {
  /** Hears of changes, on the thread that made them. */
  interface Listener {
    void listChanged();

    void updated(String uri);
  }

  /** The definitions of the resources that exist now. */
  List<JsonNode> list();

  JsonNode template();

  /** The result of reading a resource, if it exists. */
  Optional<JsonNode> read(String uri);

  /** The values of the template's variable that start as typed. */
  List<String> complete(String typed);

  void listen(Listener listener);
}
