<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="pit" tilewidth="32" tileheight="32" tilecount="144" columns="16">
 <image source="pit.png" width="512" height="288"/>
</tileset>
