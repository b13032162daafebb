package dev.talaria.ui.palette;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PaletteSearchTest {
  private final PaletteSearch search =
      new PaletteSearch(
          Stream.of(
              item("Tool", "delete_note", "demo"),
              item("Tool", "notes_export", "archive"),
              item("Tool", "put_note", "demo"),
              item("Tool", "put_note", "archive"),
              item("Server", "note", "Hermes")));

  @Test
  void closerMatchesComeFirst() {
    assertThat(search.find("note"))
        .extracting(PaletteItem::title)
        .containsExactly("note", "notes_export", "delete_note", "put_note", "put_note");
  }

  @Test
  void aSecondWordNarrowsByServer() {
    assertThat(search.find("PUT archive"))
        .extracting(PaletteItem::detail)
        .containsExactly("archive");
  }

  @Test
  void theExactNameWinsBesideASecondWord() {
    PaletteSearch alike =
        new PaletteSearch(Stream.of(item("Tool", "address", "demo"), item("Tool", "add", "demo")));
    assertThat(alike.find("add demo"))
        .extracting(PaletteItem::title)
        .containsExactly("add", "address");
  }

  @Test
  void lettersMayBeLeftOut() {
    assertThat(search.find("dlnt")).extracting(PaletteItem::title).containsExactly("delete_note");
    assertThat(search.find("zzz")).isEmpty();
    assertThat(search.find("")).hasSize(5);
  }

  private static PaletteItem item(String kind, String title, String detail) {
    return new PaletteItem(kind, title, detail, () -> {});
  }
}
