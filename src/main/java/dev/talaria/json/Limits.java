package dev.talaria.json;

/**
 * The bounds on what a server may send. Each can be raised with an environment variable.
 *
 * @param messageBytes the size of one message
 * @param depth how deep one message may nest
 * @param listItems the items of one listing, over all its pages
 */
public record Limits(int messageBytes, int depth, int listItems) {
  public static final String MESSAGE_VARIABLE = "TALARIA_MAX_MESSAGE_MIB";
  public static final String DEPTH_VARIABLE = "TALARIA_MAX_DEPTH";
  public static final String ITEMS_VARIABLE = "TALARIA_MAX_ITEMS";

  /** The limits of this process. */
  public static final Limits CURRENT =
      new Limits(
          setting(MESSAGE_VARIABLE, 64, 1024) << 20,
          setting(DEPTH_VARIABLE, 500, 2000),
          setting(ITEMS_VARIABLE, 100_000, Integer.MAX_VALUE));

  private static int setting(String variable, int standard, int most) {
    String value = System.getenv(variable);
    if (value == null || !value.matches("[1-9][0-9]{0,8}")) {
      return standard;
    }
    return Math.min(Integer.parseInt(value), most);
  }
}
