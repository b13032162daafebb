package dev.talaria.input;

import dev.talaria.json.Json;

/** Params of sampling and elicitation requests. */
public final class Requests {
  public static final String PLAIN = sampling("");
  public static final String TOOLS =
      """
      "tools": [{"name": "weather", "description": "Tells the weather.", "inputSchema":
        {"type": "object", "required": ["city"], "properties": {"city": {"type": "string"}}}}]\
      """;
  public static final String FORM =
      """
      {"message": "Who are you?", "requestedSchema": {"type": "object", "required": ["name"], "properties": {
        "name": {"type": "string"}, "age": {"type": "integer", "minimum": 0, "default": 30}}}}\
      """;
  public static final String PAGE = page("https://pay.example/checkout?order=7");

  private Requests() {}

  /** A request of one message, with further members. */
  public static String sampling(String more) {
    return """
    {"messages": [{"role": "user", "content": {"type": "text", "text": "How is Oslo?"}}],
     "systemPrompt": "Be brief.", "maxTokens": 100 %s}\
    """
        .formatted(more.isEmpty() ? "" : ", " + more);
  }

  public static String page(String url) {
    return Json.write(
        Json.object()
            .put("mode", "url")
            .put("message", "Pay here.")
            .put("elicitationId", "e1")
            .put("url", url));
  }
}
