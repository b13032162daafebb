# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with packaging/build.
# Untested: this has not been run on Windows.
types=(msi)
# File names ignore case here, so the window's launcher cannot be Talaria.exe beside talaria.exe.
name='Talaria Inspector'
image=$out/$name
app=$image/app
runtime=$image/runtime
system_modules=jdk.crypto.mscapi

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
  echo --enable-native-access=javafx.graphics >"$app/jvm.options"
}

finish_image() { :; }

# jpackage has no option for the PATH, so a component is added to its own WiX source.
package_msi() {
  local resources=$out/stage/resources anchor='<ComponentGroupRef Id="Files"'
  local component='<Component Id="OnPath" Directory="INSTALLDIR" KeyPath="yes"'
  component+=' Guid="5d0c7a52-3f0e-4b6b-9a43-6c1f2e8d7b19"><Environment Id="OnPath" Name="PATH"'
  component+=' Value="[INSTALLDIR]" Action="set" Part="last" System="yes"/></Component>'
  mkdir -p "$resources"
  "$jdk/bin/jimage" extract --dir "$out/stage/jdk" --include 'regex:.*main.wxs' "$jdk/lib/modules"
  find "$out/stage/jdk" -name main.wxs -exec sed "s|$anchor|$component&|" {} + >"$resources/main.wxs"
  grep -q OnPath "$resources/main.wxs" || fail "This JDK's main.wxs has no $anchor."
  run_jpackage msi --app-image "$image" --resource-dir "$resources" --install-dir Talaria \
    --icon icons/talaria.ico --win-menu --win-menu-group Talaria \
    --win-upgrade-uuid 0b8f6f1e-92d4-4c57-8a3b-e47d5a61c2f0 \
    --file-associations packaging/recording.properties
  mv "$out/$name-$version.msi" "$out/Talaria-$version.msi"
}
