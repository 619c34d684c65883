<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="bastion" tilewidth="32" tileheight="32" tilecount="464" columns="16">
 <image source="bastion.png" width="512" height="928"/>
</tileset>
