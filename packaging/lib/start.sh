# shellcheck shell=bash
# How the JVM is started, from a checkout and from an installation alike.

talaria_javafx=(
  --enable-native-access=javafx.graphics
  --add-exports=javafx.graphics/com.sun.glass.ui=ALL-UNNAMED
)

# Whether these arguments may open the window. A wrong yes costs only time: the window's JVM also
# runs every command.
may_open_window() {
  case ${1-} in
    --config) shift $(($# > 1 ? 2 : 1)) ;;
    --config=*) shift ;;
  esac
  case ${1-} in
    -h | --help | -V | --version) return 1 ;;
    '' | *[![:lower:]]*) return 0 ;;
    *) [[ -f $1 ]] ;;
  esac
}

# jvm_options APP MODE: sets talaria_options. A cache works only with the options it was made with.
jvm_options() {
  talaria_options=("@$1/jvm.options" -cp "$1/talaria.jar")
  if [[ $2 == window ]]; then
    talaria_options+=("${talaria_javafx[@]}")
    # An installation has JavaFX in its runtime.
    if [[ -d $1/javafx ]]; then
      talaria_options+=(--module-path "$1/javafx" --add-modules 'javafx.controls,javafx.fxml')
    fi
  fi
}

# Outside a working UTF-8 locale, the JVM on Linux mangles arguments and file names.
needs_utf8_locale() {
  local letter=$'\xc3\xa9'
  [[ $OSTYPE == linux* && ${#letter} != 1 ]]
}

# java_command JAVA_HOME APP LAUNCHER MODE: sets talaria_command to all but the user's arguments.
java_command() {
  talaria_command=(/usr/bin/env -u _)
  # With no shell above this one, these are bash's own additions.
  [[ $SHLVL != 1 ]] || talaria_command+=(-u SHLVL -u PWD -u OLDPWD)
  if needs_utf8_locale; then
    talaria_command+=("TALARIA_USER_LC_ALL=${LC_ALL-}" LC_ALL=C.UTF-8)
  fi
  jvm_options "$2" "$4"
  talaria_command+=("$1/bin/java" "${talaria_options[@]}" "-XX:AOTCache=$2/$4.aot")
  talaria_command+=("-Dtalaria.app=$2" "-Dtalaria.launcher=$3")
  set -f
  # shellcheck disable=SC2206 # It is meant to be split at spaces.
  talaria_command+=(${TALARIA_OPTS-} dev.talaria.Main)
  set +f
}
