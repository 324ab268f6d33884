<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-referee-screen-campaign">
    <comment>Referee Screen campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="referee-screen"/>
    <glob pattern="*.delve"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="DELV"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
