<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-talaria-recording">
    <comment>Talaria recording</comment>
    <sub-class-of type="text/plain"/>
    <icon name="talaria"/>
    <glob pattern="*.talaria"/>
    <magic priority="60">
      <match type="string" offset="0" value='{"format":"talaria-recording"'/>
    </magic>
  </mime-type>
</mime-info>
