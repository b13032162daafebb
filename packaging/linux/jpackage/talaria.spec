Name: APPLICATION_PACKAGE
Version: APPLICATION_VERSION
Release: APPLICATION_RELEASE
Summary: APPLICATION_DESCRIPTION
License: APPLICATION_LICENSE_TYPE
AutoReqProv: no
# Libraries are named by file, since each distribution has its own names for their packages.
Requires: bash, coreutils, findutils, fontconfig
Requires: libgtk-3.so.0()(64bit), libXtst.so.6()(64bit), libstdc++.so.6()(64bit)
Recommends: libasound.so.2()(64bit), xdg-utils

# Stripping or repacking a file would void the start-up caches.
%global __os_install_post %{nil}
%global _build_id_links none

%description
Talaria shows exactly what a Model Context Protocol server sends, names the
cause when it fails, and replays recorded calls as tests.

%install
mkdir -p "%{buildroot}/opt"
cp -a "%{_sourcedir}/opt/talaria" "%{buildroot}/opt"
# %%post would otherwise change the jars' time, and rpm --verify would report that.
cd "%{buildroot}/opt/talaria/lib/app"
touch -d "$(cat jar-time)" talaria.jar lib/*.jar

%files
/opt/talaria

%post
/opt/talaria/lib/integrate add /usr

%preun
# In an upgrade, the new package's links are in place by now.
if [ "$1" = 0 ]; then
  /opt/talaria/lib/integrate remove /usr
fi
