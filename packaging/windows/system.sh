# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with packaging/build.
# Untested: this has not been run on Windows.
types=(msi)
# File names ignore case here, so the window's launcher cannot be Talaria.exe beside talaria.exe.
name='Talaria Inspector'
image=$out/$name
app=$image/app
runtime=$image/runtime
system_modules=jdk.crypto.mscapi
path_separator=';'

check_tools() {
  [[ $* != *msi* || -n ${WIX-} ]] || command -v wix >/dev/null || command -v candle >/dev/null ||
    fail "The msi needs the WiX Toolset: https://wixtoolset.org"
}

create_image() {
  # shellcheck disable=SC2016 # jpackage's launcher expands $BINDIR.
  local launcher='-Dtalaria.launcher=$BINDIR/talaria.exe'
  printf '%s\n' win-console=true win-menu=false win-shortcut=false \
    "java-options=$(native_options cli | xargs) $launcher" >"$out/stage/console.properties"
  jpackage_image --icon icons/talaria.ico --add-launcher "talaria=$out/stage/console.properties" \
    --java-options "$(native_options window | xargs) $launcher"
  # talaria.exe also opens the window, and a cache holds only for the options it was made with.
  printf '%s\n' "${talaria_javafx[@]}" >"$app/jvm.options"
}

finish_image() { :; }

package_msi() {
  local resources=$out/stage/resources
  mkdir -p "$resources"
  "$jdk/bin/jimage" extract --dir "$out/stage/jdk" --include 'regex:.*main.wxs' "$jdk/lib/modules"
  find "$out/stage/jdk" -name main.wxs -exec sed -f packaging/windows/main.sed {} + >"$resources/main.wxs"
  if ! grep -q OnPath "$resources/main.wxs" || ! grep -q JarTimes "$resources/main.wxs"; then
    fail "packaging/windows/main.sed does not fit this JDK's main.wxs."
  fi
  run_jpackage msi --app-image "$image" --resource-dir "$resources" --install-dir Talaria \
    --icon icons/talaria.ico --win-menu --win-menu-group Talaria \
    --win-upgrade-uuid 0b8f6f1e-92d4-4c57-8a3b-e47d5a61c2f0 \
    --file-associations packaging/recording.properties
  mv "$out/$name-$version.msi" "$out/Talaria-$version.msi"
}
