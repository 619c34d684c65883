<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="frost" tilewidth="32" tileheight="32" tilecount="352" columns="16">
 <image source="frost.png" width="512" height="704"/>
</tileset>
