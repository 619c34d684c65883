<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="reactor" tilewidth="32" tileheight="32" tilecount="336" columns="16">
 <image source="reactor.png" width="512" height="672"/>
</tileset>
