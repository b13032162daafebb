package dev.talaria.diagnosis;

import dev.talaria.store.Environment;
import dev.talaria.transport.ProcessTree;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the process that listens on a server's port. */
final class PortHolders extends Holders {
  private static final String LISTENING = "0A";

  PortHolders(Path folder, List<String> command) {
    super(folder, command);
  }

  /**
   * The listener on a port; where the error names none, on a port in the command line or in a copy
   * of the server.
   */
  Optional<Holder> find(String named) {
    List<String> ports =
        named.isEmpty()
            ? command.stream()
                .map(word -> word.replaceFirst(".*[=:]", ""))
                .filter(word -> word.matches("\\d{2,5}"))
                .toList()
            : List.of(named);
    if (Environment.Os.CURRENT != Environment.Os.LINUX) {
      return ports.stream()
          .flatMap(port -> lsof("port " + port, "-iTCP:" + port, "-sTCP:LISTEN").stream())
          .findFirst();
    }
    Map<String, String> portBySocket = listeningSockets();
    for (ProcessHandle process : ProcessHandle.allProcesses().toList()) {
      for (String open : ProcessTree.descriptors(process.pid())) {
        String port = portBySocket.get(open);
        if (port != null && (ports.contains(port) || (named.isEmpty() && isCopy(process)))) {
          return Optional.of(new Holder(process, "port " + port));
        }
      }
    }
    return Optional.empty();
  }

  private static Map<String, String> listeningSockets() {
    Map<String, String> portBySocket = new HashMap<>();
    for (String[] row : rows("/proc/net/tcp", "/proc/net/tcp6")) {
      if (row.length > 9 && row[3].equals(LISTENING)) {
        portBySocket.put(
            "socket:[" + row[9] + "]",
            Integer.toString(Integer.parseInt(row[1].substring(row[1].indexOf(':') + 1), 16)));
      }
    }
    return portBySocket;
  }
}
