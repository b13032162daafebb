package dev.talaria.form;

import dev.talaria.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import tools.jackson.databind.JsonNode;

/** Enters the command line's {@code path=text} and {@code path:=json} words in a draft. */
final class Words {
  private final Field root;
  private final int count;
  private final List<Problem> problems = new ArrayList<>();
  private final Slot top = new Slot();

  /** A value being put together: either one entry or children, never both. */
  private static final class Slot {
    Draft entry = Draft.UNSET;
    boolean given;
    final Map<FieldPath.Step, Slot> children = new LinkedHashMap<>();
  }

  Words(Field root, JsonNode start, List<String> words) {
    this.root = root;
    this.count = words.size();
    top.entry = start.isEmpty() ? Draft.UNSET : Draft.exactly(start);
    words.forEach(this::enter);
  }

  /** The words that could not be entered. */
  List<Problem> problems() {
    return problems;
  }

  Draft draft() {
    Draft draft = draft(top);
    return draft instanceof Draft.Unset ? new Draft.Members(List.of()) : draft;
  }

  private void enter(String word) {
    int equals = separator(word);
    boolean json = equals > 0 && word.charAt(equals - 1) == ':';
    Optional<FieldPath> path =
        equals <= 0
            ? Optional.empty()
            : WordPath.parse(root, word.substring(0, json ? equals - 1 : equals));
    if (path.isEmpty()) {
      String hint =
          word.startsWith("{")
              ? "To give all the arguments as JSON, put := before it"
              : "Write path=text or path:=json, with a path such as a.b or a[0].b";
      problems.add(new Problem(FieldPath.ROOT, "\"" + word + "\" sets no field. " + hint));
      return;
    }
    String text = word.substring(equals + 1);
    place(path.get(), json ? new Draft.Raw(text) : new Draft.Text(text));
  }

  /** The first equals sign that is not inside a quoted key. */
  private static int separator(String word) {
    int equals = word.indexOf('=');
    Matcher quoted = WordPath.QUOTED.matcher(word);
    while (quoted.find() && quoted.start() < equals) {
      equals = word.indexOf('=', Math.max(equals, quoted.end()));
    }
    return equals;
  }

  private void place(FieldPath path, Draft entry) {
    Slot slot = top;
    for (FieldPath.Step step : path.steps()) {
      if (!open(slot, step)) {
        problems.add(new Problem(path, "An earlier word gave its parent a value of another kind"));
        return;
      }
      if (step instanceof FieldPath.Index(int position)
          && position > slot.children.size() + count) {
        problems.add(new Problem(path, "The items before it are missing. They count from [0]"));
        return;
      }
      slot = slot.children.computeIfAbsent(step, _ -> new Slot());
    }
    if (isGiven(slot)) {
      problems.add(new Problem(path, "Given twice. For a list, write " + path + "[0]=… and so on"));
      return;
    }
    slot.children.clear();
    slot.entry = entry;
    slot.given = true;
  }

  private static boolean isGiven(Slot slot) {
    return slot.given || slot.children.values().stream().anyMatch(Words::isGiven);
  }

  /** Makes a slot ready for a child. JSON that it already holds is split into children. */
  private static boolean open(Slot slot, FieldPath.Step step) {
    boolean key = step instanceof FieldPath.Key;
    if (slot.entry instanceof Draft.Unset) {
      return slot.children.isEmpty() || holdsKeys(slot) == key;
    }
    String text =
        switch (slot.entry) {
          case Draft.Raw(String json) -> json;
          case Draft.Text(String typed) -> typed;
          default -> "";
        };
    JsonNode value = Json.tryParse(text).orElse(Json.missing());
    if (key ? !value.isObject() : !value.isArray()) {
      return false;
    }
    slot.entry = Draft.UNSET;
    value.properties().forEach(p -> adopt(slot, new FieldPath.Key(p.getKey()), p.getValue()));
    for (int i = 0; !key && i < value.size(); i++) {
      adopt(slot, new FieldPath.Index(i), value.path(i));
    }
    return true;
  }

  private static void adopt(Slot parent, FieldPath.Step step, JsonNode value) {
    parent.children.computeIfAbsent(step, _ -> new Slot()).entry = Draft.exactly(value);
  }

  private static boolean holdsKeys(Slot slot) {
    return slot.children.keySet().iterator().next() instanceof FieldPath.Key;
  }

  private static Draft draft(Slot slot) {
    if (slot.children.isEmpty()) {
      return slot.entry;
    }
    List<Draft.Member> members = new ArrayList<>();
    List<Draft> items = new ArrayList<>();
    slot.children.forEach((step, child) -> {
      switch (step) {
        case FieldPath.Key(String name) -> members.add(new Draft.Member(name, draft(child)));
        case FieldPath.Index(int position) -> {
          while (items.size() <= position) {
            items.add(Draft.UNSET);
          }
          items.set(position, draft(child));
        }
      }
    });
    return holdsKeys(slot) ? new Draft.Members(members) : new Draft.Items(items);
  }
}
