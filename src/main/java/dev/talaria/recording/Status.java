package dev.talaria.recording;

/** How a request ended. A request and its answer have the same status. */
public enum Status {
  /** Neither a request nor an answer. */
  NONE(""),
  PENDING("pending"),
  OK("ok"),
  TOOL_ERROR("tool error"),
  ERROR("error"),
  INPUT_REQUIRED("input required"),
  CANCELLED("cancelled"),
  NO_ANSWER("no answer");

  private final String label;

  Status(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
