package dev.talaria.session;

import dev.talaria.protocol.Methods;
import java.util.Optional;
import java.util.stream.Stream;

/** The lists that a server hands out in pages. */
public enum Listing {
  TOOLS(Methods.LIST_TOOLS, "tools", "tools"),
  RESOURCES(Methods.LIST_RESOURCES, "resources", "resources"),
  TEMPLATES(Methods.LIST_TEMPLATES, "resourceTemplates", "resources"),
  PROMPTS(Methods.LIST_PROMPTS, "prompts", "prompts"),
  TASKS(Methods.LIST_TASKS, "tasks", "tasks");

  private final String method;
  private final String key;
  private final String capability;

  Listing(String method, String key, String capability) {
    this.method = method;
    this.key = key;
    this.capability = capability;
  }

  public static Optional<Listing> ofMethod(String method) {
    return Stream.of(values()).filter(listing -> listing.method.equals(method)).findAny();
  }

  public String method() {
    return method;
  }

  /** The property of a result that holds the items. */
  public String key() {
    return key;
  }

  public String capability() {
    return capability;
  }
}
