# Adds to jpackage's WiX source what it has no option for.

# The folder of talaria.exe goes on the PATH.
/<ComponentGroupRef Id="Files"/i\
<Component Id="OnPath" Directory="INSTALLDIR" KeyPath="yes" Guid="5d0c7a52-3f0e-4b6b-9a43-6c1f2e8d7b19">\
  <Environment Id="OnPath" Name="PATH" Value="[INSTALLDIR]" Action="set" Part="last" System="yes"/>\
</Component>

# An msi keeps local times, and the start-up caches hold only for the time that their jars were
# trained on. If it cannot be put back, Talaria only starts more slowly.
/<InstallExecuteSequence>/{
i\
<CustomAction Id="JarTimes" Directory="INSTALLDIR" Execute="deferred" Impersonate="no" Return="ignore"\
  ExeCommand='"[System64Folder]WindowsPowerShell\\v1.0\\powershell.exe" -NoProfile -WindowStyle Hidden -Command "Get-ChildItem app -Recurse -Filter *.jar | Set-ItemProperty -Name LastWriteTime -Value (Get-Date (Get-Content app/jar-time))"'/>
a\
<Custom Action="JarTimes" After="InstallFiles">NOT REMOVE</Custom>
}
