<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sprites" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="../sprites.png" width="64" height="32"/>
 <tile id="0" type="walker">
  <animation>
   <frame tileid="0" duration="150"/>
   <frame tileid="1" duration="150"/>
   <frame tileid="0" duration="150"/>
   <frame tileid="2" duration="150"/>
  </animation>
 </tile>
 <tile id="3" type="coin">
  <properties>
   <property name="points" type="int" value="10"/>
  </properties>
 </tile>
 <tile id="4" type="grass"/>
 <tile id="5" type="earth"/>
 <tile id="6" type="spikes"/>
 <tile id="7" type="flag"/>
</tileset>
