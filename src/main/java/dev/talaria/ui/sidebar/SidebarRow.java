package dev.talaria.ui.sidebar;

import dev.talaria.recording.Recordings;
import dev.talaria.ui.model.ServerModel;
import java.nio.file.Path;
import java.util.Optional;

/** A line of the sidebar. */
sealed interface SidebarRow {
  /** The title of a group. The selection passes over it. */
  record Heading(String title, Optional<Path> file) implements SidebarRow {}

  record Server(ServerModel model) implements SidebarRow {}

  /** A file that cannot be read, or that has a fault outside any entry. */
  record Fault(Path file, int line, String cause, String fix) implements SidebarRow {}

  record Recorded(Recordings.Summary summary, String name) implements SidebarRow {}

  /** Stands for the older recordings until it is chosen. */
  record More(int count) implements SidebarRow {}
}
