package dev.talaria.form;

import static dev.talaria.form.Samples.schema;
import static dev.talaria.testing.Quotes.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Patterns, hostile schemas, faults, defaults and passwords. */
@Timeout(120)
class SchemaTest {
  private static List<Problem> match(String pattern, String text) {
    return Schema.of(Json.object().put("pattern", pattern))
        .validate(Json.object().stringNode(text));
  }

  static Stream<Arguments> patterns() {
    return Stream.of(
        Arguments.of("\\d{2}", "a12b", true),
        Arguments.of("^a$", "a\n", false),
        Arguments.of("^\\d$", "٣", false),
        Arguments.of("^\\s$", "\u00a0", true),
        Arguments.of("^[^\\S]$", "\ufeff", true),
        Arguments.of("^.$", "\u0085", true),
        Arguments.of("^.$", "🌿", true),
        Arguments.of("^[^]$", "\n", true),
        Arguments.of("[]", "a", false),
        Arguments.of("^[[a&&b]+$", "[&b", true),
        Arguments.of("^{\\w+}$", "{id}", true),
        Arguments.of("^{\\w+}$", "id", false),
        Arguments.of("^\\u{1F33F}\\cJ$", "🌿\n", true),
        Arguments.of("^\\p{Letter}\\p{Script=Greek}$", "éa", false),
        Arguments.of("^(?<a_b>x|y)\\k<a_b>$", "xy", false),
        Arguments.of("(?<!a|b)c", "bc", false),
        Arguments.of("(?i)^(?P<n>abc)$", "ABC", true),
        Arguments.of("(?i)^(?P<n>abc)$", "ABD", false),
        Arguments.of("^(a|b)*$", "ab".repeat(100_000), true));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("patterns")
  void patternsAreEcma262(String pattern, String text, boolean matches) {
    assertThat(match(pattern, text).isEmpty()).isEqualTo(matches);
  }

  @Test
  void backtrackingIsCutShort() {
    assertThat(match("^(.*a){30}$", "a".repeat(60) + "!").toString()).contains("backtracks");
    assertThat(match("(|)".repeat(60) + "(?!)", "").toString()).contains("backtracks");
  }

  @Test
  void unionsThatDoubleAtEveryLevelEnd() {
    String levels =
        IntStream.range(0, 80)
            .mapToObj(i ->
                "'d%d':{'anyOf':[{'$ref':'#/$defs/d%d'},{'$ref':'#/$defs/d%<d'}]}"
                    .formatted(i, i + 1))
            .collect(Collectors.joining(","));
    Schema schema =
        schema(
            "{'properties':{'n':{'$ref':'#/$defs/d0'}},'$defs':{"
                + levels
                + ",'d80':{'type':'integer'}}}");

    assertThat(schema.fill(List.of("n=5"))).isEqualTo(new Filled(json("{'n':5}"), List.of(), true));
    assertThat(schema.fill(List.of("n=x")).problems()).hasToString("[n: Must be an integer]");
    assertThat(schema.faults()).isEmpty();
  }

  @Test
  void aRecursiveUnionIsTypedAtAnyDepth() {
    Schema schema =
        schema(
            """
            {'anyOf':[{'properties':{'x':{'$ref':'#'},'s':{'type':'string'}}},
                      {'properties':{'x':{'$ref':'#'},'n':{'type':'integer'}}}]}\
            """);

    Filled filled = schema.fill(List.of("x.".repeat(60) + "n=1"));

    assertThat(filled.problems()).isEmpty();
    assertThat(Json.write(filled.value())).contains("{\"n\":1}");
  }

  @Test
  void theDeepestMessageCanBeChecked() {
    Schema schema = schema("{'anyOf':[{'type':'integer'},{'type':'array','items':{'$ref':'#'}}]}");

    assertThat(schema.validate(json("[".repeat(490) + "1" + "]".repeat(490)))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'properties':{'a':{'type':'str'}}}          | properties.a.type: "str" is not a type
          {'items':{'$ref':'#/$defs/Gone'}}            | items.$ref: "#/$defs/Gone" points at nothing
          {'$ref':'https://example.invalid/s.json'}    | $ref: "https://example.invalid/s.json" points outside
          {'anyOf':[{'$ref':'#'}]}                     | anyOf[0].$ref: "#" leads round in a circle
          {'properties':{'a':{'required':true}}}       | properties.a.required: Must be an array
          {'properties':{'a':'string'}}                | properties.a: Must be a schema
          {'pattern':'('}                              | pattern: Must be a regular expression
          {'maxLength':'5'}                            | maxLength: Must be an integer
          """)
  void aFaultIsNamedAndBlocksNoValue(String text, String fault) {
    assertThat(schema(text).faults()).singleElement().asString().startsWith(fault);
    assertThat(schema(text).validate(json("{'a':['x']}"))).isEmpty();
  }

  @Test
  void anchorsAndIdsResolveAndDataIsNotMistakenForSchema() {
    Schema schema =
        schema(
            """
            {'$id':'https://example.invalid/tool','default':{'type':'nonsense'},
             '$defs':{'a':{'$anchor':'count','type':'integer'},'b':{'$id':'flag','type':'boolean'}},
             'properties':{'type':{'$ref':'#count'},'$ref':{'$ref':'flag'}}}\
            """);

    assertThat(schema.faults()).isEmpty();
    assertThat(schema.fill(List.of("type=1", "$ref=true")).value())
        .isEqualTo(json("{'type':1,'$ref':true}"));
  }

  @Test
  void defaultsFillOnlyWhatIsAbsent() {
    Schema schema =
        schema(
            "{'properties':{'a':{'default':1},'b':{'default':2},'c':{'type':'string','default':null}}}");

    assertThat(schema.withDefaults(json("{'b':0,'z':1}"))).isEqualTo(json("{'a':1,'b':0,'z':1}"));
  }

  @Test
  void passwordsAreLeftOutAtAnyDepth() {
    Schema schema =
        schema(
            """
            {'properties':{'max_tokens':{'type':'integer'},'logins':{'items':{'properties':{
              'pin':{'anyOf':[{'type':'string','format':'password'},{'type':'null'}]}}}}}}\
            """);

    assertThat(
            schema.withoutPasswords(
                json("{'max_tokens':1,'apiKey':'k','logins':[{'pin':'1','user':'u'}]}")))
        .isEqualTo(json("{'max_tokens':1,'logins':[{'user':'u'}]}"));
  }
}
