package dev.talaria.primitive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.form.Filled;
import dev.talaria.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class UriTemplateTest {
  private static final JsonNode VALUES =
      Json.literal(
          """
          {"name": "a b/ü", "path": "/src/50%/%41", "empty": "", "n": 7, "none": [], "face": "😀x",
           "list": ["x", "y z"], "map": {"k": "1", "l": ""}}\
          """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "n://{name}|n://a%20b%2F%C3%BC",
        "file://{+path}|file:///src/50%25/%41",
        "n:{#name,n}|n:#a%20b/%C3%BC,7",
        "n:{.list*}{/list}|n:.x.y%20z/x,y%20z",
        "n:{/absent,n,empty}|n:/7/",
        "n:{;empty,n}{;map*}|n:;empty;n=7;k=1;l",
        "n:{?absent,empty,n}{&list*}|n:?empty=&n=7&list=x&list=y%20z",
        "n:{?map}{&map*}|n:?map=k,1,l,&k=1&l=",
        "n:{map*}|n:k=1,l=",
        "n:{?absent,none}|n:",
        "n:{face:1}{name:99}|n:%F0%9F%98%80a%20b%2F%C3%BC",
        "n:é {n}|n:%C3%A9%207"
      })
  void expands(String template, String uri) {
    assertThat(new UriTemplate(template).expand(VALUES)).isEqualTo(uri);
    assertThat(new UriTemplate(template).malformed()).isFalse();
  }

  @Test
  void findsBracesThatHoldNoVariable() {
    assertThat(List.of("n:{", "n:{}", "n:{a b}", "n:{=a}", "n:{a:0}", "n:{{a}}"))
        .allMatch(text -> new UriTemplate(text).malformed());
  }

  @Test
  void requiresOnlyWhatTheUriCannotDoWithout() {
    Filled filled =
        Primitive.Template.of("n://{owner}{/parts*}{?page}")
            .schema()
            .fill(List.of("parts:=[\"a\"]"));
    assertThat(filled.problems())
        .extracting(problem -> problem.path().toString())
        .containsExactly("owner");
  }
}
