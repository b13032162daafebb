package dev.talaria.ui.palette;

/**
 * Something that the palette can reach.
 *
 * @param kind a word for the sort of thing, such as "Tool" or "Command"
 * @param detail where it belongs or its key; the search reads this too
 * @param action what choosing it does, on the FX thread
 */
public record PaletteItem(String kind, String title, String detail, Runnable action) {}
