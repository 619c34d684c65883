<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="temple" tilewidth="32" tileheight="32" tilecount="512" columns="16">
 <image source="temple.png" width="512" height="1024"/>
</tileset>
