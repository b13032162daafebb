package dev.talaria.ui.result;

import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.viewer.Glyphs;
import javafx.scene.AccessibleRole;
import javafx.scene.input.MouseButton;
import javafx.scene.shape.Path;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.jspecify.annotations.Nullable;

/** One paragraph, heading or table cell of Markdown. */
final class Prose extends TextFlow {
  private final Path highlight = Nodes.styled(new Path(), "highlight");
  private final StringBuilder content = new StringBuilder();

  Prose(Node block) {
    highlight.setManaged(false);
    getChildren().add(highlight);
    addChildren(block, "words", null);
    setAccessibleRole(AccessibleRole.TEXT);
    setAccessibleText(content.toString());
  }

  /** The place in the text that is nearest to a point of the scene. */
  int indexAt(double sceneX, double sceneY) {
    return getHitInfo(sceneToLocal(sceneX, sceneY)).getInsertionIndex();
  }

  /** Highlights a range, which may reach past the end, and returns its text. */
  String select(int from, int to) {
    int start = Math.clamp(from, 0, content.length());
    int end = Math.clamp(to, start, content.length());
    highlight.getElements().clear();
    if (start < end) {
      highlight.getElements().addAll(getRangeShape(start, end, true));
    }
    return content.substring(start, end);
  }

  private void addChildren(Node parent, String styles, @Nullable String address) {
    for (Node inline : Markdown.children(parent)) {
      switch (inline) {
        case org.commonmark.node.Text text -> add(text.getLiteral(), styles, address);
        case Code code -> add(code.getLiteral(), styles + " mono", address);
        case HtmlInline html -> add(html.getLiteral(), styles, address);
        case SoftLineBreak _, HardLineBreak _ -> add("\n", styles, null);
        case Emphasis _ -> addChildren(inline, styles + " emphasis", address);
        case StrongEmphasis _ -> addChildren(inline, styles + " strong", address);
        case Link link -> addChildren(link, styles, link.getDestination());
        case Image image -> {
          add("Image: ", styles, image.getDestination());
          addChildren(image, styles, image.getDestination());
        }
        default -> addChildren(inline, styles, address);
      }
    }
  }

  private void add(String words, String styles, @Nullable String address) {
    content.append(words);
    Text text = new Text(words.equals("\n") ? words : Glyphs.visible(words));
    getChildren().add(Nodes.styled(text, styles.split(" ")));
    if (address == null) {
      return;
    }
    text.getStyleClass().add("link");
    text.setAccessibleRole(AccessibleRole.HYPERLINK);
    text.setFocusTraversable(true);
    Nodes.onKey(text, "Enter", () -> WebLinks.offer(this, address));
    text.setOnMouseClicked(event -> {
      if (event.isStillSincePress() && event.getButton() == MouseButton.PRIMARY) {
        WebLinks.offer(this, address);
      }
    });
  }
}
