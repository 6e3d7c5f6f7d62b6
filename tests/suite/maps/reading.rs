//! What Tiled's files may hold, down to the pixels, and what is refused.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::{DRAW, TILESET, layer, picture, project, shown, tmx};
use crate::support::{Project, assert_has, edited, shipped};

const NUMBERS: [u32; 6] = [1, 0, 2, 0, 2, 1];
const THEIR_PICTURE: &str = "RG..YY BW..YY ..YYRG ..YYBW";
/// What the `zstd` command makes of them.
const ZSTD: &str = "KLUv/QRYpQAAYAEAAgACAAAAAQAAAAIAYOABYAH6cPkT";

fn zlib(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    BASE64_STANDARD.encode(encoder.finish().unwrap())
}

/// Each compression, with the numbers in it.
pub fn compressed() -> [(&'static str, String); 4] {
    let bytes: Vec<_> = NUMBERS.iter().flat_map(|number| number.to_le_bytes()).collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    [
        ("", BASE64_STANDARD.encode(&bytes)),
        ("zlib", zlib(&bytes)),
        ("gzip", BASE64_STANDARD.encode(gzip.finish().unwrap())),
        ("zstd", ZSTD.into()),
    ]
}

pub fn in_base64(compression: &str, data: &str) -> String {
    tmx(&format!(
        r#"<layer name="a" width="3" height="2"><data encoding="base64" compression="{compression}">
  {data}
 </data></layer>"#
    ))
}

fn tmj(data: &str) -> String {
    format!(
        r#"{{ "type": "map", "width": 3, "height": 2, "tilewidth": 4, "tileheight": 4,
        "tilesets": [{{ "firstgid": 1, "source": "..\/sets\/set.tsx" }}],
        "layers": [{{ "type": "tilelayer", "name": "a", "width": 3, "height": 2, {data} }}] }}"#
    )
}

#[test]
fn every_encoding_gives_the_same_picture() {
    let elements: String = NUMBERS.iter().map(|number| format!("<tile gid='{number}'/>")).collect();
    let mut maps = vec![
        tmx(&layer("", "\n1,0,2,\n0,2,1\n")),
        tmx(&format!(
            "<layer width='3' height='2'><data>{}</data></layer>",
            elements.replace(" gid='0'", "")
        )),
        tmj(r#""data": [1, 0, 2, 0, 2, 1]"#),
    ];
    for (compression, data) in compressed() {
        maps.push(in_base64(compression, &data));
        maps.push(tmj(&format!(r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#)));
    }
    let mut game = shown(&tmx(""));
    for map in maps {
        assert_eq!(picture(game.save("maps/a.tmx", tmx("")).wait(1), 2, 1), "..");
        assert_eq!(picture(game.save("maps/a.tmx", &map).wait(1), 6, 4), THEIR_PICTURE, "{map}");
    }
}

#[test]
fn a_tile_is_flipped_in_all_eight_ways() {
    let csv = |flags: [u32; 6]| flags.map(|flags| (1 | flags << 29).to_string()).join(",");
    let mut game = shown(&tmx(&layer("", &csv([0, 4, 2, 6, 1, 5]))));
    assert_eq!(picture(&game, 6, 4), "RGGRBW BWWBRG WBRBBR GRGWWG");
    game.save("maps/a.tmx", tmx(&layer("", &csv([3, 7, 0, 0, 0, 0])))).wait(1);
    assert_eq!(picture(&game, 4, 2), "GWWG RBBR");
}

#[test]
fn groups_pass_on_their_offset_tint_opacity_and_visibility() {
    let inner = layer("id='2' name='inner' offsetx='2' tintcolor='#ffff0000'", "2,0,0,0,0,0");
    let hidden = layer("id='3' name='hidden' visible='0'", "0,0,2,0,0,0");
    let mut game =
        shown(&tmx(&format!("<group id='1' name='all' offsety='2' opacity='0.5'>{inner}</group>{hidden}")));
    assert_eq!(picture(&game, 6, 3), "...... .rr... .rr...");
    assert_eq!(
        game.value("map:at(2, 2).x, map:at(1, 2), map:at(9, 1).layer, map:at(9, 1, 'all')"),
        "2, nil, \"hidden\", nil"
    );
    game.value("map:layer('all').visible, map:layer('hidden').visible = false, true");
    assert_eq!(picture(game.wait(1), 6, 3), "....YY ....YY ......");
}

#[test]
fn an_image_layer_repeats_and_scrolls_at_its_own_pace() {
    let map = tmx(r#"<imagelayer name="sky" repeatx="1" parallaxx="0.5" offsetx="-1" offsety="-1">
        <image source="../art/sheet.png" trans="ff0000"/></imagelayer>"#)
    .replace("<map ", "<map parallaxoriginx='400' backgroundcolor='#0000ff' ");
    let code = "x = 0 function draw() gfx.transform({ x = -x }, function() map:draw() end) end";
    let mut game = project(&map, code).play("main.lua");
    assert_eq!(picture(&game, 12, 1), "BG.YY.BG.YY.");
    game.value("x = 4");
    assert_eq!(picture(game.wait(1), 12, 1), "G.YY.BG.YY.B");
}

#[test]
fn a_tile_is_animated_and_a_large_one_stands_on_its_cell() {
    let tilesets = r#"<tileset firstgid="10" name="odd" tilewidth="12" tileheight="6"><tileoffset x="-1" y="1"/>
        <tile id="5"><image source="../art/sheet.png"/></tile></tileset>
        <tileset firstgid="20" name="moving" tilewidth="4" tileheight="4" margin="1" spacing="2"><image source="../art/sheet.png"/>
        <tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="400"/></animation></tile></tileset>"#;
    let mut game =
        shown(&tmx(&(tilesets.to_owned() + &layer("", "0,0,0,15,0,0") + &layer("", "0,0,20,0,0,0"))));
    assert_eq!(picture(&game, 6, 4), "....YY ....YY RG.YY. BW.YY.");
    assert_eq!(picture(game.wait(10), 6, 1), "....RG");
    assert_eq!(picture(game.wait(22), 6, 1), "....YY");
}

#[test]
fn an_infinite_map_reaches_below_zero() {
    let chunks = r#"<layer name="a" width="3" height="2"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">0,2</chunk><chunk x="2" y="0" width="2" height="1">1,0</chunk></data></layer>
        <layer name="empty" width="3" height="2"><data encoding="csv"/></layer>"#;
    let mut game = shown(&tmx(chunks).replace("<map ", "<map infinite='1' "));
    assert_eq!(game.value("map:bounds().x, map:bounds().y, map:size()"), "-4, -4, 16, 8");
    assert_eq!(game.value("map:at(-1, -1).class, map:walls()[1].x"), "\"wall\", -4");
    game.value("map:set(0, 9, 'wall')");
    assert_eq!(picture(game.wait(1), 6, 5), "....RG ....BW ...... ...... YY....");
    assert_eq!(game.value("#map:path({ x = -6, y = -2 }, { x = 2, y = -2 })"), "4");
}

pub const OBJECTS: &str = r##"<objectgroup id="7" name="things" offsetx="100">
 <object id="1" name="box" type="door" x="1" y="2" width="3" height="4"><properties>
  <property name="count" type="int" value="3"/><property name="share" type="float" value="0.5"/>
  <property name="open" type="bool" value="false"/><property name="tint" type="color" value="#80ff0000"/>
  <property name="next" type="file" value="../b.tmx"/><property name="key" type="object" value="2"/>
  <property name="says">l&apos;été
2</property><property name="loot" type="class"><properties><property name="gold" type="int" value="7"/></properties></property>
 </properties></object>
 <object id="2" x="10" y="10" width="4" height="4"><ellipse/></object>
 <object id="3" x="10" y="10"><polygon points="0,0 8,0 0,-6"/></object>
 <object id="4" x="10" y="10" width="4" height="2" rotation="90"/>
 <object id="5" gid="2147483649" x="-100" y="4" width="4" height="4"/>
 <object id="6" template="../sets/wall.tx" x="-96" y="4"><properties><property name="b" value="own"/></properties></object>
 <object id="7" x="300" y="300" width="90" height="20"><text color="#ffffff">Hello</text></object>
</objectgroup>"##;

pub const TEMPLATE: &str = r#"<template><tileset firstgid="5" source="set.tsx"/>
 <object name="made" gid="6" width="8" height="4"><properties><property name="a" value="1"/><property name="b" value="2"/></properties></object>
</template>"#;

#[test]
fn objects_are_shapes_with_their_properties() {
    let project = project(
        &tmx(OBJECTS),
        &format!("box, ball, slope, turned, _, made = table.unpack(map:objects 'things') {DRAW}"),
    );
    project.write("sets/wall.tx", TEMPLATE);
    let mut game = project.play("main.lua");
    for (code, expected) in [
        ("box.name, box.class, box.x, box.y, box.width, box.height", r#""box", "door", 101, 2, 3, 4"#),
        (
            "box.count, box.share, box.open, box.tint, box.next, box.key",
            r##"3, 0.5, false, "#ff000080", "b.tmx", 2"##,
        ),
        ("box.says == \"l'été\\n2\", box.loot.gold", "true, 7"),
        ("ball.x, ball.y, ball.radius", "112, 12, 2"),
        ("slope.y, slope.height, slope.polygon[2].x", "4, 6, 118"),
        ("turned.x, turned.y, turned.angle == math.pi / 2", "107, 11, true"),
        ("made.name, made.class, made.solid, made.a, made.b", r#""made", "wall", true, "1", "own""#),
    ] {
        assert_eq!(game.value(code), expected);
    }
    assert_eq!(picture(game.sees("Hello"), 7, 2), "GRYYYY. WBYYYY.");
    game.value("map:remove(made)");
    assert_eq!(picture(game.wait(1), 4, 1), "GR..");
}

pub const JSON: &str = r##"{ "type": "map", "width": 3, "height": 2, "tilewidth": 4, "tileheight": 4, "infinite": true,
 "properties": [{ "name": "title", "type": "string", "value": "One" }],
 "tilesets": [{ "firstgid": 1, "name": "own", "image": "../art/sheet.png", "tilewidth": 4, "tileheight": 4, "margin": 1, "spacing": 2,
   "tiles": [{ "id": 1, "class": "wall", "animation": [{ "tileid": 1, "duration": 5 }] }] }],
 "layers": [{ "type": "group", "id": 1, "name": "all", "properties": [{ "name": "solid", "type": "bool", "value": true }], "layers": [
   { "type": "tilelayer", "id": 2, "name": "a", "chunks": [{ "x": 0, "y": 0, "width": 2, "height": 1, "data": [2, 1] }] },
   { "type": "objectgroup", "id": 3, "name": "b", "objects": [
     { "id": 1, "x": 8, "y": 4, "gid": 2 }, { "id": 2, "x": 0, "y": 20, "polyline": [{ "x": 0, "y": 0 }, { "x": 9, "y": 0 }] }] }] }] }"##;

#[test]
fn json_has_groups_chunks_objects_and_tilesets_of_its_own() {
    let project = project("", "");
    project.write("maps/a.tmj", JSON);
    project.write("main.lua", format!("map = require('engine.tilemap').load 'maps/a.tmj' {DRAW}"));
    let mut game = project.play("main.lua");
    assert_eq!(picture(&game, 7, 1), "YYRGYY.");
    assert_eq!(
        game.value("map.file.properties.title, map:at(5, 0).solid, #map:walls(), #map:walls()[3]"),
        "\"One\", true, 3, 4"
    );
}

#[test]
fn what_cannot_be_used_is_named() {
    let good = tmx(&layer("name='a'", "1,0,2,0,2,1"));
    let change = |from, to| edited(&good, from, to);
    let nested = "<group>".repeat(50_000) + &"</group>".repeat(50_000);
    let far_apart = "<layer><data><chunk width='1' height='1'>1</chunk><chunk x='99999' y='99999' width='1' height='1'>1</chunk></data></layer>";
    for (map, said) in [
        (change("orthogonal", "isometric"), &["a.tmx", "does not support isometric maps", "Orthogonal"][..]),
        (change("orthogonal", "hexagonal"), &["hexagonal"]),
        (change("name='a'", "name='a' mode='multiply'"), &["blend mode multiply of the layer a"]),
        (
            change("../sets", "../../sets"),
            &["../../sets/set.tsx, which is outside the game's folder", "in Tiled"],
        ),
        (change("../sets", "C:/sets"), &["outside the game's folder"]),
        (change("../sets", "/sets"), &["outside the game's folder"]),
        (change("set.tsx", "sat.tsx"), &["sets/sat.tsx was not found"]),
        (change("2,1<", "2<"), &["layer a is damaged", "3 × 2"]),
        (change("firstgid=\"1\"", "firstgid='2'"), &["tile 1 is in no tileset"]),
        (change("tilewidth=\"4\"", "tilewidth='0'"), &["tilewidth must be a whole number from 1"]),
        (change("</layer>", "</lay>"), &["a.tmx:3", "damaged"]),
        (change("name='a' width=\"3\"", "width='9000000'"), &["too large"]),
        (tmx(far_apart), &["too large"]),
        (tmx(&nested), &["too many things"]),
        (in_base64("zlib", &zlib(&vec![0; 4 << 20])), &["layer a is damaged"]),
        (in_base64("lzma", "AAAA"), &["compression must be one of", "zstd"]),
        (TILESET.into(), &["a Tiled \"map\" file is needed"]),
        ("{ \"layers\": [1,".into(), &["a.tmx:1", "damaged"]),
    ] {
        project(&map, "").run("run main.lua").fails_with(said);
    }
    let lacking = project(&good, "");
    std::fs::remove_file(lacking.path("art/sheet.png")).unwrap();
    lacking.run("run main.lua").fails_with(&["set.tsx", "art/sheet.png was not found"]);
    project(&good, "map:draw 'b'").run("run main.lua").fails_with(&["main.lua:2", "has no layer \"b\""]);
    let misspelt = project(&good, "map:path({ x = 0, y = 0 }, { x = 0, y = 0 }, { diagonals = true })");
    misspelt.run("run main.lua").fails_with(&["main.lua:2", "Did you mean diagonal?"]);
    project(&good, "map:set(0, 0, 'wal')").run("run main.lua").fails_with(&["Did you mean wall?"]);
}

#[test]
fn both_versions_of_the_yaml_format_open() {
    let run = |map: &str, code: &str| {
        let main = format!("local map = require('engine.tilemap').load 'a.yaml' map:draw() print({code})");
        Project::with(&[("main.lua", &main), ("a.yaml", map)]).run("run main.lua")
    };
    assert_eq!(run(&shipped("tests/formats/map-v1.yaml"), "#map:find 'o', map:size()").ok(), "5\t800\t520\n");
    let second = shipped("tests/formats/map-v2.yaml");
    let code = "map:at(0, 90).solid, map:at(90, 50).layer, map:objects('things')[1].name, map:size()";
    assert_eq!(run(&second, code).ok(), "true\tground\tguard\t240\t120\n");
    for (from, to, why) in [
        ("version: 2", "version: 1", "need version: 2"),
        ("opacity:", "opacty:", "Did you mean opacity?"),
        ("opacity: 0.2", "opacity: half", "layers[1].opacity must be a number"),
        ("properties: { solid: true }", "solid: true", "properties: { solid: true }"),
        ("name: things", "name: ground", "layers[3] needs a name"),
        ("..--..", "..-x..", "row 2 of the drawing ground holds \"x\""),
        ("x: 160, ", "", "things.objects[1].x must be a number"),
        ("sheet: icon", "sheet: icons", "tiles.i.sheet"),
        ("color: peru", "color: peruu", "Did you mean \"peru\"?"),
    ] {
        assert_has(&run(&edited(&second, from, to), "").err, &[why]);
    }
}
