package dev.talaria;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.talaria.finding.Code;
import dev.talaria.testing.Contract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's links whole, and its finding codes those of the product. */
class ManualTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

  @Test
  void findingCodesKeepTheirNamesAndAreAllExplained() throws IOException {
    List<String> codes =
        new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .withImportOption(location -> location.contains("Code.class"))
                .importPackages("dev.talaria")
                .stream()
                .filter(type -> type.isEnum() && type.isAssignableTo(Code.class))
                .flatMap(type -> Stream.of(type.reflect().getEnumConstants()))
                .map(code -> ((Code) code).label())
                .distinct()
                .sorted()
                .toList();
    new Contract("finding-codes.txt").holds(codes);
    assertThat(
            Files.readAllLines(Path.of("docs", "troubleshooting.md")).stream()
                .filter(row -> row.startsWith("| `"))
                .flatMap(row -> Stream.of(row.substring(3, row.indexOf("` |")).split("`, `"))))
        .containsExactlyInAnyOrderElementsOf(codes);
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      for (Path page :
          Stream.concat(
                  Stream.of(Path.of("README.md")),
                  docs.filter(file -> file.toString().endsWith(".md")))
              .toList()) {
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
          Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
          assertThat(target).as("a link in %s", page).exists();
          if (!link.group(2).isEmpty()) {
            assertThat(anchors(target))
                .as("a link from %s to %s", page, target)
                .contains(link.group(2));
          }
        }
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(
            line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
