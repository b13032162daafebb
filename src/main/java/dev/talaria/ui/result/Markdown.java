package dev.talaria.ui.result;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;

/** A parsed Markdown text that is small enough to lay out within a frame or two. */
record Markdown(Node document) {
  private static final int MOST_CHARACTERS = 40_000;
  private static final int MOST_NODES = 3000;
  private static final int MOST_NODES_IN_BLOCK = 900;
  private static final int MOST_DEPTH = 24;
  private static final Pattern SIGNS =
      Pattern.compile(
          "^#{1,6} \\S|^```|^\\|? ?:?---+:? ?\\||\\*\\*\\w[^*\\n]{0,200}\\*\\*|\\]\\(https?://",
          Pattern.MULTILINE);

  /** Whether a text that states no type has marks that only Markdown would have. */
  static boolean seems(String text) {
    return text.length() <= MOST_CHARACTERS && SIGNS.matcher(text).find();
  }

  /** Gives nothing for a text that is too long or too deeply nested. */
  static Optional<Markdown> parse(String text) {
    if (text.length() > MOST_CHARACTERS) {
      return Optional.empty();
    }
    try {
      Node document =
          Parser.builder().extensions(List.of(TablesExtension.create())).build().parse(text);
      LongSummaryStatistics blocks =
          children(document).stream().mapToLong(block -> weight(block, 0)).summaryStatistics();
      return blocks.getSum() <= MOST_NODES && blocks.getMax() <= MOST_NODES_IN_BLOCK
          ? Optional.of(new Markdown(document))
          : Optional.empty();
    } catch (StackOverflowError nestedTooDeep) {
      return Optional.empty();
    }
  }

  static List<Node> children(Node parent) {
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext).toList();
  }

  private static long weight(Node node, int depth) {
    return depth > MOST_DEPTH
        ? MOST_NODES
        : 1 + children(node).stream().mapToLong(child -> weight(child, depth + 1)).sum();
  }
}
