package dev.talaria.ui.result;

import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Views;
import dev.talaria.ui.viewer.Syntax;
import dev.talaria.ui.viewer.TextView;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.ThematicBreak;

/**
 * Markdown as JavaFX nodes. HTML stays text, an image is only a link, and a link opens only after
 * its address has been shown.
 */
final class MarkdownView extends VBox {
  private static final int BLOCKS_A_FRAME = 8;

  private final ProseSelection selection = new ProseSelection(this);

  MarkdownView(Markdown markdown) {
    getStyleClass().add("markdown");
    Views.style(this, MarkdownView.class, "result.css");
    fill(markdown);
  }

  private void fill(Markdown markdown) {
    append(Markdown.children(markdown.document()).iterator());
  }

  private void append(Iterator<Node> blocks) {
    for (int i = 0; i < BLOCKS_A_FRAME && blocks.hasNext(); i++) {
      Node next = blocks.next();
      if (!(next instanceof LinkReferenceDefinition)) {
        getChildren().add(block(next));
      }
    }
    if (blocks.hasNext()) {
      Fx.later(() -> append(blocks));
    }
  }

  private Region block(Node block) {
    return switch (block) {
      case Heading heading -> prose(heading, "h" + Math.min(heading.getLevel(), 3));
      case FencedCodeBlock code -> code(code.getLiteral(), Objects.toString(code.getInfo(), ""));
      case IndentedCodeBlock code -> code(code.getLiteral(), "");
      case HtmlBlock html -> code(html.getLiteral(), "");
      case BlockQuote quote -> stack(quote, "quote");
      case ListBlock list -> list(list);
      case TableBlock table -> table(table);
      case ThematicBreak _ -> Nodes.styled(new Region(), "rule");
      default -> prose(block, "paragraph");
    };
  }

  private Region prose(Node block, String style) {
    Prose prose = Nodes.styled(new Prose(block), style);
    selection.add(prose);
    return prose;
  }

  private static Region code(String text, String language) {
    return new TextView(text, language.startsWith("json") ? Syntax.JSON : Syntax.PLAIN);
  }

  private Region stack(Node parent, String style) {
    VBox stack = Nodes.styled(new VBox(), style);
    Markdown.children(parent).forEach(child -> stack.getChildren().add(block(child)));
    return stack;
  }

  private Region list(ListBlock list) {
    VBox items = Nodes.styled(new VBox(), "items");
    int number =
        list instanceof OrderedList ordered
            ? Objects.requireNonNullElse(ordered.getMarkerStartNumber(), 1)
            : 0;
    for (Node item : Markdown.children(list)) {
      Label marker = Nodes.label(list instanceof OrderedList ? number++ + "." : "•", "marker");
      marker.setMinWidth(USE_PREF_SIZE);
      items.getChildren().add(new HBox(marker, Nodes.grow(stack(item, "items"))));
    }
    return items;
  }

  private Region table(TableBlock table) {
    GridPane grid = Nodes.styled(new GridPane(), "grid");
    List<Node> rows =
        Markdown.children(table).stream()
            .flatMap(part -> Markdown.children(part).stream())
            .toList();
    for (int row = 0; row < rows.size(); row++) {
      List<Node> cells = Markdown.children(rows.get(row));
      for (int column = 0; column < cells.size(); column++) {
        boolean header = cells.get(column) instanceof TableCell cell && cell.isHeader();
        grid.add(prose(cells.get(column), header ? "grid-head" : "grid-cell"), column, row);
      }
    }
    return grid;
  }
}
