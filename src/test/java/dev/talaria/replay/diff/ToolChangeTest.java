package dev.talaria.replay.diff;

import static dev.talaria.testing.Quotes.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ToolChangeTest {
  private static List<String> changes(String before, String after) {
    return ToolChange.between(tools(before), tools(after)).stream()
        .map(c -> c.label() + ": " + c.description())
        .toList();
  }

  private static List<JsonNode> tools(String text) {
    return Json.items(json("[" + text + "]"));
  }

  private static String tool(String key, String schema) {
    return "{'name':'t','" + key + "':" + schema + "}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'number'} | {'type':'integer'} | breaking: argument a: type narrowed from number to integer
          {'type':'integer'} | {'type':'number'} | compatible: argument a: type widened from integer to number
          {'type':'string'} | {'type':'integer'} | breaking: argument a: type changed from string to integer
          {} | {'type':'string'} | breaking: argument a: type narrowed from any to string
          {'anyOf':[{'type':'string'},{'type':'null'}]} | {'type':'string'} | breaking: argument a: type narrowed from string or null to string
          {'type':'string'} | {'type':['string','null']} | compatible: argument a: type widened from string to string or null
          {'enum':['x','y']} | {'enum':['x']} | breaking: argument a: no longer allows "y"
          {'const':'x'} | {'enum':['x','y']} | compatible: argument a: now allows "y"
          {'maximum':10} | {'maximum':5} | breaking: argument a: maximum is now 5
          {'minimum':1} | {} | compatible: argument a: minimum removed
          {} | {'pattern':'^a'} | breaking: argument a: pattern is now "^a"
          {'description':'x'} | {'description':'y'} | compatible: argument a: description changed
          {'items':{'properties':{}}} | {'items':{'properties':{'b':{}},'required':['b']}} | breaking: new required argument a[].b
          {'properties':{}} | {'properties':{'b':{}}} | compatible: new optional argument a.b
          {'properties':{'b':{}}} | {'properties':{'b':{}},'required':['b']} | breaking: argument a.b is now required
          {'properties':{'b':{}}} | {'properties':{}} | breaking: argument a.b is gone
          {} | {'additionalProperties':false} | breaking: argument a: additionalProperties is now false
          """)
  void classesAChangedArgument(String before, String after, String expected) {
    assertThat(
            changes(
                tool("inputSchema", "{'properties':{'a':" + before + "}}"),
                tool("inputSchema", "{'properties':{'a':" + after + "}}")))
        .containsExactly(expected);
  }

  @Test
  void aToolGoneBreaksAndANewOneDoesNot() {
    assertThat(changes("{'name':'a','title':'A'},{'name':'b'}", "{'name':'c'},{'name':'a'}"))
        .containsExactly(
            "breaking: the tool is gone", "compatible: title removed", "compatible: new tool");
  }

  @Test
  void followsRecursiveReferences() {
    String tree =
        "{'$ref':'#/$defs/N','$defs':{'N':{'properties':{'next':{'$ref':'#/$defs/N'},'v':{'type':'TYPE'}}}}}";
    assertThat(
            changes(
                tool("inputSchema", tree.replace("TYPE", "number")),
                tool("inputSchema", tree.replace("TYPE", "integer"))))
        .contains("breaking: argument v: type narrowed from number to integer");
  }

  @Test
  void aResultBreaksWhenItWidens() {
    String narrow = tool("outputSchema", "{'properties':{'v':{}},'required':['v']}");
    String wide = tool("outputSchema", "{'properties':{'v':{}}}");
    assertThat(changes(narrow, wide)).containsExactly("breaking: result field v is now optional");
    assertThat(changes(wide, narrow)).containsExactly("compatible: result field v is now required");
  }
}
