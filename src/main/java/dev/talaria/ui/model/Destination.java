package dev.talaria.ui.model;

/** A pane that holds places. Its tab is selected before it is asked to show one. */
public interface Destination {
  void reveal(Place place);
}
