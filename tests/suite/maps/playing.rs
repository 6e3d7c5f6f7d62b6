//! Collisions, paths and walls, and what scripts could already do with a map.

use super::{layer, project, tmx};
use crate::support::{Project, script};

fn printed(map: &str, code: &str) -> String {
    let main = format!("local map = require('engine.tilemap').load 'a.yaml'\n{code}");
    Project::with(&[("main.lua", &main), ("a.yaml", map)])
        .run("run main.lua --time-limit 0")
        .ok()
        .replace('\t', " ")
}

const LEDGE: &str = "version: 2\nsize: 10\ntiles: { '-': { one_way: true }, '#': { solid: true } }\nmap: |\n  ...\n  .-.\n  ...\n  ###\n";

#[test]
fn a_one_way_platform_only_stops_a_fall() {
    let code = "local function go(x, y, vx, vy, options)
          local body = { x = x, y = y, width = 4, height = 4, vx = vx, vy = vy }
          print(next(map:move(body, 1, options)), body.x, body.y)
        end
        go(12, 0, 0, 999) go(12, 6, 0, 1) go(12, 22, 0, -20) go(0, 12, 25, 0) go(12, 8, 0, 99) go(12, 6, 0, 99, { drop = true })";
    let expected = "bottom 12 6.0\nbottom 12 6.0\nnil 12 2\nnil 25 12\nbottom 12 26.0\nbottom 12 26.0\n";
    assert_eq!(printed(LEDGE, code), expected);
    // There, the field is the game's own.
    assert!(printed(&LEDGE.replace("version: 2", "version: 1"), code).starts_with("bottom 12 26.0\n"));
}

#[test]
fn a_script_may_change_the_file_s_table_and_set_any_word() {
    let code = "map.file.tiles.door = { solid = true }
        map:set(5, 5, 'door')
        print(map:at(5, 5).letter, map:at(5, 5).solid, #map:find 'door')
        map.file.tiles.door.solid = false
        map.file.map = 'é#\\n#'
        print(map:at(5, 5).solid, map:at(15, 5).column, map:at(15, 5).layer, map:size())
        map:set(-5, -5, 'é')
        print(map:at(-5, -5).letter, #map:find 'é')";
    let map = "size: 10\ntiles: { '#': { layer: mine }, é: {} }\nmap: '...'";
    assert_eq!(printed(map, code), "door true 1\nfalse 2 mine 20 20\né 0\n");
}

#[test]
fn path_is_both_the_file_s_path_and_a_method() {
    let code = "print(map.path == 'a.yaml', #map:path({ x = 1, y = 1 }, { x = 21, y = 1 }))";
    assert_eq!(printed(LEDGE, code), "true 2\n");
    let mistake = |first_line| script(&format!("{first_line}\nlocal name = 'Ada'\nname(1)")).err;
    assert_eq!(mistake("require 'engine.tilemap'"), mistake(""));
}

/// On random maps, against a flood from the goal.
#[test]
fn a_path_is_a_shortest_one_and_walls_cover_each_solid_tile_once() {
    let code = "math.randomseed(1)
    local function is_free(x, y) return x >= 0 and y >= 0 and x < 9 and y < 7 and not map:at(x, y) end
    local function may_step(a, dx, dy) return is_free(a.x + dx, a.y + dy) and is_free(a.x + dx, a.y) and is_free(a.x, a.y + dy) end
    local found = 0
    for round = 1, 30 do
      for x = 0, 8 do for y = 0, 6 do map:set(x, y, math.random() < 0.3 and '#' or nil) end end
      local from, to, diagonal = { x = 0.5, y = 0.5 }, { x = math.random(9) - 0.5, y = 6.5 }, round % 2 == 0
      map:set(from.x, from.y)
      local best, todo = { [from.x + 9 * from.y] = 0 }, { from }
      for _, at in ipairs(todo) do
        for dx = -1, 1 do for dy = -1, 1 do
          local key, cost = at.x + dx + 9 * (at.y + dy), best[at.x + 9 * at.y] + math.sqrt(dx * dx + dy * dy)
          if (diagonal or dx * dy == 0) and cost < (best[key] or 999) - 1e-6 and may_step(at, dx, dy) then
            best[key] = cost
            table.insert(todo, { x = at.x + dx, y = at.y + dy })
          end
        end end
      end
      local path, shortest, length, at = map:path(from, to, { diagonal = diagonal }), best[to.x + 9 * to.y], 0, from
      for _, point in ipairs(path or {}) do
        assert(geom.gap(at, point) < 1.5 and may_step(at, point.x - at.x, point.y - at.y))
        length, at = length + geom.gap(at, point), point
      end
      assert(path and math.abs(length - shortest) < 1e-6 and geom.gap(at, to) == 0 or not path and not shortest)
      found = found + (path and 1 or 0)

      local covered, area = {}, 0
      for _, wall in ipairs(map:walls()) do
        for _, tile in ipairs(map:touching(wall)) do covered[tile.x + 9 * tile.y] = true end
        area = area + wall.width * wall.height
      end
      assert(area == #map:find '#' and area == #require('engine.data').keys(covered))
    end
    print(found > 5 and found < 25, #map:path({ x = 0.1, y = 0.1 }, { x = 0.9, y = 0.9 }), map:path({ x = 0, y = 0 }, { x = -9, y = 0 }))";
    let map = format!("size: 1\ntiles: {{ '#': {{ solid: true }} }}\nmap: |\n{}", "  .........\n".repeat(7));
    assert_eq!(printed(&map, code), "true 0 nil\n");
}

#[test]
fn layers_merge_into_one_wall_and_solid_objects_are_in_the_way() {
    let objects = r#"<objectgroup name="rocks"><properties><property name="solid" type="bool" value="true"/></properties>
        <object id="1" x="4" y="0" width="4" height="4"/><object id="2" x="50" y="0" width="2" height="2"><ellipse/></object>
        <object id="3" x="50" y="50"><polygon points="0,0 8,0 0,8"/></object><object id="4" x="0" y="0"><point/></object></objectgroup>"#;
    let map = tmx(&(layer("", "0,0,0,2,0,0") + &layer("", "0,0,0,0,2,2") + objects));
    let code = "local walls, body = map:walls(), { x = 0, y = 0, width = 2, height = 2, vx = 99, vy = 0 }
        print(#walls, walls[1].width, walls[2].x, walls[3].radius, walls[4][2].x, #map:walls 'rocks')
        print(map:move(body, 1).right, body.x, map:path({ x = 1, y = 1 }, { x = 9, y = 1 }))
        map:remove(map:objects()[1])
        print(#map:path({ x = 1, y = 1 }, { x = 9, y = 1 }))";
    assert_eq!(
        project(&map, code).run("run main.lua").ok().replace('\t', " "),
        "4 12 4 1 58 3\ntrue 2.0 nil\n2\n"
    );
}

#[test]
fn a_large_map_draws_only_what_is_in_sight() {
    let drawn = |side: usize| {
        let rows = format!("  {}\n", "#".repeat(side)).repeat(side);
        let map = format!("size: 40\ntiles: {{ '#': {{ color: red }} }}\nmap: |\n{rows}");
        let main = "local map = require('engine.tilemap').load 'a.yaml'
            function draw() gfx.camera({ x = 820, y = 820 }, function() map:draw() end) end";
        Project::with(&[("main.lua", main), ("a.yaml", &map)])
            .play("main.lua")
            .runtime()
            .frame()
            .commands
            .len()
    };
    assert_eq!([drawn(40), drawn(500)], [21 * 16; 2]);
}
