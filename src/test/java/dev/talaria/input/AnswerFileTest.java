package dev.talaria.input;

import static dev.talaria.testing.Quotes.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.config.SamplingPolicy;
import dev.talaria.store.Environment;
import dev.talaria.testing.Cli;
import dev.talaria.testing.VersionOne;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswerFileTest {
  @TempDir Path home;

  @Test
  void versionOneOpensWholeAndANewerOneIsRefused() throws Exception {
    Environment environment = VersionOne.with("answers.yaml", home);
    Path file = home.resolve("answers.yaml");
    AnswerFile answers = AnswerFile.read(file, environment);
    Question form = new FormQuestion("s", json(Requests.FORM), Duration.ZERO);
    Question sampling =
        new SamplingQuestion(
            "s", json(Requests.PLAIN), SamplingPolicy.DEFAULT, 0, new SamplingCounts());

    assertThat(Stream.of(form, form, form, sampling, sampling))
        .map(question -> answers.take(question).orElseThrow().keys())
        .containsExactly(
            json("{'when':'Who','content':{'name':'Ada','adult':true},'force':true}"),
            json("{'action':'decline','repeat':true}"),
            json("{'action':'decline','repeat':true}"),
            json(
                "{'when':'Oslo','text':'yes','model':'small','use':[{'tool':'weather','with':{'city':'Oslo'}}]}"),
            json("{'refuse':true}"));
    VersionOne.assertNewerIsRefused(file, () -> AnswerFile.read(file, environment));
  }

  @Test
  void aCountryCodeAndAPostcodeStayText() throws Exception {
    Path file =
        Files.writeString(
            home.resolve("a.yaml"),
            """
            version: 1
            elicitation:
              - content: {country: NO, postcode: 0150, size: y, share: .5, adult: True}
                repeat: yes
            """);
    Question form = new FormQuestion("s", json(Requests.FORM), Duration.ZERO);
    assertThat(AnswerFile.read(file, new Cli(home).environment()).take(form).orElseThrow().keys())
        .isEqualTo(
            json(
                "{'content':{'country':'NO','postcode':'0150','size':'y','share':0.5,'adult':true},'repeat':true}"));
  }

  @Test
  void aVersionMayHaveADecimalPoint() throws Exception {
    Path file =
        Files.writeString(home.resolve("a.yaml"), "version: 1.0\nelicitation: [{action: cancel}]");
    Question form = new FormQuestion("s", json(Requests.FORM), Duration.ZERO);
    assertThat(
            AnswerFile.read(file, new Cli(home).environment())
                .take(form)
                .orElseThrow()
                .result(form))
        .isEqualTo(Consent.CANCEL.result());
  }
}
