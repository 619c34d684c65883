<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="rooftops" tilewidth="32" tileheight="32" tilecount="480" columns="16">
 <image source="rooftops.png" width="512" height="960"/>
</tileset>
