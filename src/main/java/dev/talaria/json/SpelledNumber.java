package dev.talaria.json;

import java.math.BigDecimal;
import tools.jackson.databind.node.DecimalNode;

/** A number that is written again as it was spelled: {@code 1e2}, {@code 1.10}, {@code -0.0}. */
final class SpelledNumber extends DecimalNode {
  private final String spelling;

  SpelledNumber(BigDecimal value, String spelling) {
    super(value);
    this.spelling = spelling;
  }

  @Override
  public String _asString() {
    return spelling;
  }
}
