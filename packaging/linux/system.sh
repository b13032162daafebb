# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with packaging/build.
types=(deb rpm tar)
name=talaria
image=$out/talaria
app=$image/lib/app
runtime=$image/lib/runtime

check_tools() {
  local tool needed=(unzip)
  [[ $* != *deb* ]] || needed+=(dpkg-deb fakeroot)
  [[ $* != *rpm* ]] || needed+=(rpmbuild)
  for tool in "${needed[@]}"; do
    command -v "$tool" >/dev/null ||
      fail "$tool is not installed. Install it, or name the types to build: packaging/build tar"
  done
}

create_image() {
  # Left in their jar, they would be copied to the user's home folder and checksummed at each start.
  unzip -qq target/javafx/javafx-graphics-*-linux*.jar '*.so' -d "$out/stage/runtime/lib"
  jpackage_image --icon icons/talaria.png
}

# jpackage's launcher leaks LD_LIBRARY_PATH to servers, and can choose neither cache nor locale.
finish_image() {
  local share=$image/lib/share completion=src/main/resources/dev/talaria/cli/completion
  rm "$image/bin/talaria" "$image/lib/libapplauncher.so"
  add_script_launcher "$image/bin"
  cp -R packaging/linux/share packaging/linux/integrate "$image/lib"
  install -Dm644 icons/talaria.svg "$share/icons/hicolor/scalable/apps/talaria.svg"
  install -Dm644 icons/talaria.png "$share/icons/hicolor/256x256/apps/talaria.png"
  install -Dm644 $completion.bash "$share/bash-completion/completions/talaria"
  install -Dm644 $completion.zsh "$share/zsh/vendor-completions/_talaria"
  install -Dm644 $completion.zsh "$share/zsh/site-functions/_talaria"
  install -Dm644 $completion.fish "$share/fish/vendor_completions.d/talaria.fish"
  chmod -R go=u-w "$image"
}

# At level 9, xz looks back far enough to find what the two caches have in common.
package_deb() {
  DPKG_DEB_COMPRESSOR_TYPE=xz DPKG_DEB_COMPRESSOR_LEVEL=9 \
    run_jpackage deb --app-image "$image" --resource-dir packaging/linux/jpackage
}

package_rpm() {
  run_jpackage rpm --app-image "$image" --resource-dir packaging/linux/jpackage
}

package_tar() {
  tar --create --gzip --owner 0 --group 0 --directory "$out" \
    --file "$out/talaria-$version-linux-$(uname -m).tar.gz" talaria
}
