# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with packaging/build.
# Untested: this has not been run on macOS.
types=(dmg)
name=Talaria
image=$out/Talaria.app
app=$image/Contents/app
runtime=$image/Contents/runtime/Contents/Home

check_tools() {
  xcode-select --print-path >/dev/null || fail "Install Xcode's tools: xcode-select --install"
}

create_image() {
  # shellcheck disable=SC2016 # jpackage's launcher expands $APPDIR.
  jpackage_image --icon icons/talaria.icns --mac-package-identifier dev.talaria \
    --file-associations packaging/recording.properties \
    --java-options "$(native_options window | xargs)" \
    --java-options '-Dtalaria.launcher=$APPDIR/../bin/talaria'
}

# Adding files broke jpackage's ad hoc signature, without which Apple silicon runs nothing.
finish_image() {
  add_script_launcher "$image/Contents/bin"
  codesign --force --deep --sign - "$image"
}

# jpackage splits the dmg's content at spaces, unless it has quotes of its own.
package_dmg() {
  run_jpackage dmg --app-image "$image" --resource-dir packaging/macos/jpackage \
    --icon icons/talaria.icns --mac-dmg-content '"packaging/macos/Add to PATH.command"'
  mv "$out/Talaria-$version.dmg" "$out/Talaria-$version-$(uname -m).dmg"
}
