<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="caverns" tilewidth="32" tileheight="32" tilecount="288" columns="16">
 <image source="caverns.png" width="512" height="576"/>
</tileset>
