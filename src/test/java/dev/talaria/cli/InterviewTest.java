package dev.talaria.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.form.Schema;
import dev.talaria.form.Shape;
import dev.talaria.json.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterviewTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          {"type": "boolean"}; true | false
          {"type": "string", "format": "email"}; email
          {"oneOf": [{"const": "r", "title": "Red"}, {"const": "g", "title": "Green"}]}; r = Red | g = Green
          {"type": "array", "items": {"type": "string", "enum": ["a", "b"]}}; a JSON array of a | b
          """)
  void aQuestionSaysWhatCanBeTyped(String schema, String told) {
    Shape shape = Schema.of(Json.literal(schema)).root().shapes().getFirst();
    assertThat(Interview.whatToType(shape)).isEqualTo(told);
  }
}
