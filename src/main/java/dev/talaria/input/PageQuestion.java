package dev.talaria.input;

import dev.talaria.json.Json;
import dev.talaria.protocol.ErrorCodes;
import dev.talaria.session.Refusal;
import dev.talaria.text.Units;
import dev.talaria.transport.web.Origin;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** An elicitation that asks the user to visit a web page. Talaria itself never fetches it. */
public final class PageQuestion extends Question {
  private final URI url;
  private final boolean awaited;

  private PageQuestion(String server, JsonNode params, Duration timeout, URI url, boolean awaited) {
    super(server, params, timeout);
    this.url = url;
    this.awaited = awaited;
  }

  /** Only a web address may reach the browser: another scheme could open a file or a program. */
  static PageQuestion of(String server, JsonNode params, Duration timeout, boolean awaited)
      throws Refusal {
    String text = Json.text(params, "url");
    URI url =
        Origin.parse(text)
            .orElseThrow(() ->
                new Refusal(
                    ErrorCodes.INVALID_PARAMS,
                    "The url must be a valid http or https address, not \""
                        + Units.shorten(text, 200)
                        + "\""));
    return new PageQuestion(server, params, timeout, URI.create(url.toASCIIString()), awaited);
  }

  /** The whole address, in ASCII, so that no character can hide or reorder a part of it. */
  public URI url() {
    return url;
  }

  public String host() {
    return Origin.of(url).host();
  }

  /** False for a page named in an error: the call has ended, and is to be repeated afterwards. */
  public boolean awaited() {
    return awaited;
  }

  /** What a person should know before opening it. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (host().toLowerCase(Locale.ROOT).contains("xn--")) {
      warnings.add("The host is written in Punycode, and may imitate another name.");
    }
    if (url.getRawUserInfo() != null) {
      warnings.add("What stands before the @ is not the host. The host is " + host() + ".");
    }
    if (!Origin.of(url).isSecure() && !Origin.of(url).isLoopback()) {
      warnings.add("The connection is not encrypted.");
    }
    return warnings;
  }

  @Override
  public List<String> objections(JsonNode result) {
    return result.has("content")
        ? List.of("The answer about a URL has no content")
        : Consent.objections(result);
  }
}
