package dev.talaria.testing;

import java.io.IOException;
import java.util.List;

/** An OpenAI-compatible endpoint on a loopback port. */
public final class ModelFixture implements AutoCloseable {
  private static final String PATH = "/v1/chat/completions";

  private final HttpFixture http = HttpFixture.start(HttpFixture.Mode.JSON);

  public ModelFixture() throws IOException {}

  public String url() {
    return http.url("/v1").toString();
  }

  /** Has every request answered with this message, by "small-0613", for 42 tokens. */
  public void says(String message, String finishReason) {
    does(call -> call.json(200, completion(message, finishReason)));
  }

  public static String completion(String message, String finishReason) {
    return """
    {"model": "small-0613", "choices": [{"message": %s, "finish_reason": "%s"}],
     "usage": {"prompt_tokens": 30, "completion_tokens": 12}}\
    """
        .formatted(message, finishReason);
  }

  public void does(HttpFixture.Interceptor answer) {
    http.on(PATH, answer);
  }

  public List<HttpCall> requests() {
    return http.calls(PATH);
  }

  @Override
  public void close() {
    http.close();
  }
}
