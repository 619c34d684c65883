<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="pitch" tilewidth="32" tileheight="32" tilecount="176" columns="16">
 <image source="pitch.png" width="512" height="352"/>
</tileset>
