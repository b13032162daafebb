package dev.talaria.config.syntax;

import static dev.talaria.config.syntax.KeyPaths.plus;

import dev.talaria.config.syntax.Node.Member;
import dev.talaria.config.syntax.Node.Style;
import dev.talaria.config.syntax.TomlReader.Statement;
import dev.talaria.json.Json;
import dev.talaria.store.FileProblem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Changes TOML's tables, whose statements may lie anywhere in the file. */
final class TomlSplicer extends Splicer {
  private final List<Statement> statements;

  private TomlSplicer(Source source, Node root, List<Statement> statements) {
    super(source, Format.TOML, root);
    this.statements = statements;
  }

  static TomlSplicer of(Source source) throws FileProblem {
    TomlReader reader = new TomlReader(source);
    return new TomlSplicer(source, reader.document(), reader.statements());
  }

  @Override
  String insert(List<String> path, String key, JsonNode value) throws FileProblem {
    if (root.get(path).style() == Style.INLINE) {
      return super.insert(path, key, value);
    }
    if (path.size() < 2 && value.isObject()) {
      return addTable(path, table(plus(path, key), value));
    }
    Optional<Statement> last =
        last(statement -> within(statement.path(), path) && within(path, statement.table()));
    if (last.isEmpty()) {
      return addTable(path, table(path, Json.object().set(key, value)));
    }
    List<String> relative = plus(path, key).subList(last.get().table().size(), path.size() + 1);
    int end = source.endOfLine(last.get().end());
    return splice(
        end,
        end,
        newline
            + indentAt(last.get().start())
            + dotted(relative)
            + " = "
            + Literals.inline(format, value));
  }

  /** A new table goes after the others under the same parent. */
  private String addTable(List<String> parent, String table) {
    Optional<Statement> last =
        last(statement -> !parent.isEmpty() && within(statement.table(), parent));
    if (last.isEmpty()) {
      return append(text.isEmpty() ? table : newline + table);
    }
    int end = source.endOfLine(last.get().end());
    return splice(end, end, newline + newline + table);
  }

  private String table(List<String> path, JsonNode content) {
    if (path.size() == 1
        && !content.isEmpty()
        && content.valueStream().allMatch(JsonNode::isObject)) {
      return content
          .propertyStream()
          .map(member -> table(plus(path, member.getKey()), member.getValue()))
          .collect(Collectors.joining(newline + newline));
    }
    return content
        .propertyStream()
        .map(member -> newline + Literals.pair(format, member.getKey(), member.getValue()))
        .collect(Collectors.joining("", "[" + dotted(path) + "]", ""));
  }

  /** Removes the last run of statements under the key. The caller repeats while any is left. */
  @Override
  String remove(List<String> path, Member member) throws FileProblem {
    List<String> gone = plus(path, member.key());
    Optional<Statement> last = last(statement -> within(statement.path(), gone));
    if (last.isEmpty()) {
      return super.remove(path, member);
    }
    int first = statements.indexOf(last.get());
    while (first > 0 && within(statements.get(first - 1).path(), gone)) {
      first--;
    }
    int start = source.startOfLine(statements.get(first).start());
    int above = endOfPreviousLine(start);
    boolean blankAbove =
        statements.get(first).header() && start > 0 && source.startOfLine(above) == above;
    return withoutLines(blankAbove ? above : start, last.get().end());
  }

  @Override
  String rename(List<String> path, Member member, String key) throws FileProblem {
    if (member.value().style() == Style.INLINE) {
      return super.rename(path, member, key);
    }
    StringBuilder renamed = new StringBuilder(text);
    for (Statement statement : statements.reversed()) {
      boolean names = statement.header() || statement.table().size() <= path.size();
      if (names && within(statement.path(), plus(path, member.key()))) {
        List<String> keys = new ArrayList<>(statement.path());
        keys.set(path.size(), key);
        int end =
            statement.start()
                + text.substring(statement.start(), statement.keyEnd()).stripTrailing().length();
        renamed.replace(
            statement.start(),
            end,
            statement.header()
                ? "[" + dotted(keys) + "]"
                : dotted(keys.subList(statement.table().size(), keys.size())));
      }
    }
    return renamed.toString();
  }

  private Optional<Statement> last(Predicate<Statement> test) {
    return statements.reversed().stream().filter(test).findFirst();
  }

  private String dotted(List<String> path) {
    return path.stream().map(key -> Literals.key(format, key)).collect(Collectors.joining("."));
  }

  private static boolean within(List<String> path, List<String> prefix) {
    return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
  }
}
