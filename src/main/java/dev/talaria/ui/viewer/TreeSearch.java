package dev.talaria.ui.viewer;

import dev.talaria.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Finds the keys and values of a JSON tree that contain a text, in any letter case. */
final class TreeSearch {
  static final int MOST = 1000;

  private final Pattern wanted;
  private final BooleanSupplier going;
  private final List<List<Integer>> routes = new ArrayList<>();
  private final List<Integer> route = new ArrayList<>();

  private TreeSearch(String text, BooleanSupplier going) {
    this.wanted =
        Pattern.compile(text, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    this.going = going;
  }

  /** Returns, for each of the first matches, which child to take at each level to reach it. */
  static List<List<Integer>> routes(Branch root, String text, BooleanSupplier going) {
    TreeSearch search = new TreeSearch(text, going);
    search.visit(root);
    return search.routes;
  }

  private void visit(Branch branch) {
    List<Branch> children = branch.isLeaf() ? List.of() : branch.children();
    if (branch instanceof Branch.Value value && matches(value, children.isEmpty())) {
      routes.add(List.copyOf(route));
    }
    for (int i = 0; i < children.size() && routes.size() < MOST && going.getAsBoolean(); i++) {
      route.add(i);
      visit(children.get(i));
      route.removeLast();
    }
  }

  private boolean matches(Branch.Value value, boolean leaf) {
    JsonNode node = value.node();
    return (!value.indexed() && wanted.matcher(value.name()).find())
        || (leaf && wanted.matcher(node.isNull() ? "null" : Json.text(node)).find());
  }
}
