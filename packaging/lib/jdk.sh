# shellcheck shell=bash
# Finds a JDK that can build and run Talaria.

# Whether the folder holds a JDK of version 25 or later.
is_jdk() {
  local line
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  while read -r line; do
    if [[ $line == JAVA_VERSION=* ]]; then
      line=${line#*\"}
      [[ ${line%%[!0-9]*} -ge 25 ]]
      return
    fi
  done <"$1/release"
  return 1
}

# Sets jdk to the first of these folders that holds one.
first_jdk() {
  local folder
  for folder; do
    if is_jdk "$folder"; then
      # shellcheck disable=SC2034 # It is the caller's variable.
      jdk=$(CDPATH='' cd -P -- "$folder" && pwd)
      return
    fi
  done
  return 1
}

# The java on the PATH is often a link or a version manager's shim, so it is asked where it lives.
home_of_java_on_path() {
  java -XshowSettings:properties -version 2>&1 </dev/null | command -p sed -n 's/^ *java\.home = //p'
}

# Sets jdk, or says how to get one. The arguments are folders to try right after JAVA_HOME.
find_jdk() {
  first_jdk "${JAVA_HOME:-}" "$@" ||
    first_jdk "$(home_of_java_on_path)" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* \
      /opt/*jdk* ~/.sdkman/candidates/java/* ~/.jdks/* ~/.asdf/installs/java/* \
      ~/.local/share/mise/installs/java/* {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home \
      {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home && return
  printf '%s\n' >&2 \
    "Talaria needs JDK 25 or later, and found none in JAVA_HOME, on the PATH or in the usual folders." \
    "Install one from https://adoptium.net, or with your package manager:" \
    "  apt install openjdk-25-jdk, dnf install java-25-openjdk-devel, brew install openjdk" \
    "If you have one elsewhere, set JAVA_HOME to its folder."
  return 1
}
