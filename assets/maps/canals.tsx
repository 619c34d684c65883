<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="canals" tilewidth="32" tileheight="32" tilecount="400" columns="16">
 <image source="canals.png" width="512" height="800"/>
</tileset>
