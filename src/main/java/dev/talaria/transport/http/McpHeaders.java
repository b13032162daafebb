package dev.talaria.transport.http;

import dev.talaria.json.Json;
import dev.talaria.protocol.Meta;
import dev.talaria.protocol.Methods;
import dev.talaria.protocol.Revision;
import dev.talaria.transport.Outgoing;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The headers that repeat parts of a message, so that gateways need not read its body. */
public final class McpHeaders {
  private static final String VERSION = "MCP-Protocol-Version";

  private McpHeaders() {}

  /** The headers of a message; the revision is the one settled on, or empty before that. */
  public static Map<String, String> of(Outgoing message, String revision) {
    String declared = declaredRevision(message);
    Map<String, String> headers = of(declared.isEmpty() ? revision : declared);
    String method = Json.text(message.json(), "method");
    if (method.isEmpty() || !isStateless(message, revision)) {
      return headers;
    }
    JsonNode params = message.json().path("params");
    headers.put("Mcp-Method", ParamHeaders.encode(method));
    JsonNode name =
        switch (method) {
          case Methods.CALL_TOOL, Methods.GET_PROMPT -> params.path("name");
          case Methods.READ_RESOURCE -> params.path("uri");
          case Methods.GET_TASK, Methods.UPDATE_TASK, Methods.CANCEL_TASK -> params.path("taskId");
          default -> Json.missing();
        };
    if (name.isString()) {
      headers.put("Mcp-Name", ParamHeaders.encode(name.stringValue()));
    }
    if (ParamHeaders.hasMarks(message.tool())) {
      headers.putAll(ParamHeaders.of(message.tool(), params.path("arguments")));
    }
    return headers;
  }

  /** The headers of a request that carries no message. */
  static Map<String, String> of(String revision) {
    Map<String, String> headers = new LinkedHashMap<>();
    if (!revision.isEmpty()) {
      headers.put(VERSION, ParamHeaders.encode(revision));
    }
    return headers;
  }

  static boolean isStateless(Outgoing message, String revision) {
    return !declaredRevision(message).isEmpty() || isStateless(revision);
  }

  static boolean isStateless(String revision) {
    return revision.compareTo(Revision.FIRST_STATELESS.label()) >= 0;
  }

  private static String declaredRevision(Outgoing message) {
    return Json.text(Meta.get(message.json().path("params"), Meta.PROTOCOL_VERSION));
  }
}
