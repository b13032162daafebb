package dev.talaria.ui.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class WrappedTextTest {
  private static String whole(Rows rows) {
    return Selection.all(rows).text(rows);
  }

  @Property(seed = "1", tries = 300)
  void aCopyOfWrappedTextIsExact(@ForAll("texts") String text, @ForAll boolean json) {
    Syntax syntax = json ? Syntax.JSON : Syntax.PLAIN;
    assertThat(whole(new WrappedText(new Source.Chars(text), syntax, 20))).isEqualTo(text);
    assertThat(whole(new WrappedText(new Source.Utf8(text.getBytes(UTF_8)), syntax, 20)))
        .isEqualTo(text);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of("a", "word ", "\"", "\\", "{", "]", ",", "\t", "é", "漢", "😀", "\nx")
        .list()
        .ofMaxSize(2000)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "2", tries = 300)
  void anyBytesAreCutIntoShortRows(@ForAll byte[] bytes, @ForAll Syntax syntax) {
    Rows rows = new WrappedText(new Source.Utf8(bytes), syntax, 20);
    for (int i = 0; i < rows.size(); i++) {
      assertThat(rows.read(i).text()).hasSizeLessThan(100);
    }
  }

  @Test
  void indentingKeepsEveryTokenAsSpelled() {
    String json =
        "{\"a\" :1e2, \"b\":[ ],\"c\":[{\"d\":\"x,\\\"{\"},-0.0],\"a\":\"" + "y".repeat(50) + "\"}";
    assertThat(whole(new WrappedText(new Source.Chars(json), Syntax.INDENTED_JSON, 30)))
        .isEqualTo(
            """
            {
              "a": 1e2,
              "b": [],
              "c": [
                {
                  "d": "x,\\"{"
                },
                -0.0
              ],
              "a": "%s"
            }\
            """
                .formatted("y".repeat(50)));
  }

  @Test
  void aKeyKeepsItsColourWhereverItWraps() {
    String key = "\"io.modelcontextprotocol/\\\"client\\\"Capabilities\"";
    Source json = new Source.Chars("{" + key + ":\"a value that is long and holds a : too\"}");
    for (int columns = 20; columns < 60; columns++) {
      RowCutter cutter = new RowCutter(json, Syntax.INDENTED_JSON, columns, RowCutter.Mark.START);
      StringBuilder coloured = new StringBuilder();
      while (cutter.hasNext()) {
        cutter.next().spans().stream()
            .filter(span -> span.style().equals("json-key"))
            .forEach(span -> coloured.append(span.text()));
      }
      assertThat(coloured.toString()).as("in %d columns", columns).isEqualTo(key);
    }
  }

  @Test
  void findsAWordThatIsSplitOverRows() {
    Rows rows = new WrappedText(new Source.Chars("x".repeat(17) + "Needle"), Syntax.PLAIN, 20);
    assertThat(Selection.find(rows, "needle", new Selection.Place(1, 0), true, () -> true))
        .map(found -> found.text(rows))
        .contains("Needle");
  }
}
