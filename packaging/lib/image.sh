# shellcheck shell=bash disable=SC2154 # packaging/build and the system's file set the variables.
# Makes the app image: a trimmed runtime, the jars, their licences and the start-up caches.

# A cache records the time of each jar. Packing can lose that, so it is one that can be put back.
jar_time=2026-01-01T00:00:00Z

fail() {
  echo "$1" >&2
  exit 2
}

# run_jpackage TYPE OPTION...
run_jpackage() {
  "$jdk/bin/jpackage" --type "$@" --name "$name" --app-version "$version" --dest "$out" \
    --vendor Talaria --description 'Inspector and console for MCP servers'
}

# jpackage_image OPTION...: jpackage puts every jar it is given on the class path, so it gets one.
jpackage_image() {
  mkdir -p "$out/stage/input"
  cp target/talaria.jar "$out/stage/input"
  run_jpackage app-image --input "$out/stage/input" --main-jar talaria.jar \
    --runtime-image "$out/stage/runtime" "$@"
}

# native_options MODE: the JVM options for jpackage's own launcher, which reads no @file.
native_options() {
  grep '^-' packaging/jvm.options
  # shellcheck disable=SC2016 # That launcher expands $APPDIR.
  printf '%s\n' "${talaria_javafx[@]}" '-Dtalaria.app=$APPDIR' \
    "-XX:AOTCache=\$APPDIR/$1.aot"
}

# The console launcher of Linux and macOS.
add_script_launcher() {
  mkdir -p "$1"
  cp packaging/lib/installed-launcher "$1/talaria"
  cp packaging/lib/start.sh "$app"
}

make_runtime() {
  local modules class_path
  # On Windows the JDK's tools would expand a wildcard into separate arguments.
  class_path=$(printf "%s${path_separator-:}" target/lib/*.jar)
  modules=$("$jdk/bin/jdeps" --print-module-deps --ignore-missing-deps --multi-release 25 \
    --module-path target/javafx --class-path "${class_path%?}" target/talaria.jar | tr -d '\r')
  # jdeps cannot see what is loaded as a service or by reflection, or what a profiler asks for.
  modules+=,jdk.charsets,jdk.net,jdk.unsupported,jdk.jfr,jdk.management
  # bin/java stays, because the demo server is started with it.
  "$jdk/bin/jlink" --module-path target/javafx --output "$out/stage/runtime" \
    --add-modules "$modules${system_modules:+,$system_modules}" \
    --strip-java-debug-attributes --no-header-files --no-man-pages
}

add_licenses() {
  local jar library
  cp -R packaging/licenses "$app"
  cp "$runtime/legal/java.base/LICENSE" "$app/licenses/GPL-2.0-with-Classpath-exception.txt"
  for jar in target/lib/*.jar target/javafx/*.jar; do
    library=$(basename "$jar" | sed 's/-[0-9].*//')
    grep -q "^$library " packaging/licenses/README.txt ||
      fail "Add $library and its licence to packaging/licenses/README.txt."
    # Status 11 says that the jar has no such file.
    unzip -qqjo "$jar" 'META-INF/*LICENSE*' 'META-INF/NOTICE*' -d "$app/licenses/$library" \
      2>/dev/null || (($? == 11))
  done
  find "$app/licenses" -type d -empty -delete
  chmod -R u+w,go=u-w "$app/licenses"
}

# The deb's xz packs class files far better than a jar's own compression, which is in its way.
store_jars() {
  local jar files=$out/stage/unpacked
  find "$app" -name '*.jar' -size +250k | while read -r jar; do
    unzip -qq "$jar" -d "$files"
    "$jdk/bin/jar" --create --no-compress --no-manifest --file "$jar" -C "$files" .
    rm -r "$files"
  done
}

make_image() {
  echo "Linking the runtime..."
  make_runtime
  create_image
  cp -R target/lib "$app"
  [[ $system != linux ]] || store_jars
  cat packaging/jvm.options >>"$app/jvm.options"
  add_licenses
  echo $jar_time >"$app/jar-time"
  touch -d $jar_time "$app/talaria.jar" "$app"/lib/*.jar
  echo "Training the start-up caches..."
  train "$PWD/$runtime" "$PWD/$app" demo
  train "$PWD/$runtime" "$PWD/$app" cli
  train "$PWD/$runtime" "$PWD/$app" window
  chmod 644 "$app"/*.aot
  finish_image
}
