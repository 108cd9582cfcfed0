<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="keep.png" width="48" height="16"/>
 <tile id="1" type="Stone"/>
 <tile id="2" type="Ledge"/>
</tileset>
