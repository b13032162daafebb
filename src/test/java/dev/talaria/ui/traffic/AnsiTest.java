package dev.talaria.ui.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.ui.viewer.Row;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class AnsiTest {
  @Test
  void coloursBecomeStylesAndLastUntilReset() {
    Ansi ansi = new Ansi();
    assertThat(ansi.row("a\033[1;31mb\033[22;38;5;28mc\033[48;2;1;4;1;38;2;0;0;200md").spans())
        .containsExactly(
            new Row.Span("a", ""),
            new Row.Span("b", "ansi-red ansi-bold"),
            new Row.Span("c", "ansi-green"),
            new Row.Span("d", "ansi-blue"));
    assertThat(ansi.row("e\033[mf").spans())
        .containsExactly(new Row.Span("e", "ansi-blue"), new Row.Span("f", ""));
  }

  @Test
  void otherSequencesAreDropped() {
    String line = "\033]0;title\007\033[2J\033[?25la\033]8;;http://x\033\\b\033(Bc\033[";
    assertThat(new Ansi().row(line).text()).isEqualTo("abc");
  }

  @Property(seed = "3", tries = 500)
  void noEscapeSurvives(
      @ForAll @Chars({'\033', '[', ']', ';', '3', '8', '5', 'm', 'x', '\007'}) String line) {
    assertThat(new Ansi().row(line).text()).doesNotContain("\033");
  }
}
