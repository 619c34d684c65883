<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="yard" tilewidth="32" tileheight="32" tilecount="432" columns="16">
 <image source="yard.png" width="512" height="864"/>
</tileset>
