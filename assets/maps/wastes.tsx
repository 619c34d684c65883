<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="wastes" tilewidth="32" tileheight="32" tilecount="256" columns="16">
 <image source="wastes.png" width="512" height="512"/>
</tileset>
