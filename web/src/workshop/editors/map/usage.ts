// The Lua that puts a map in a game: it is drawn, its walls stop the hero, and the hero starts on its first object.
import { tr } from "../../../page";
import { luaString } from "../../lua-text";
import { freeName, heroOf, type Usage } from "../usage";
import type { Model } from "./model";

export function mapUsage(path: string, { size, layers }: Model, script: string): Usage {
  const loaded = /^local (\w+) = .*tilemap.*\.load\W+(.*)"/m.exec(script);
  const map = loaded?.[2] === path && loaded[1] ? loaded[1] : freeName(script, tr("carte", "map"));
  const load = `local ${map} = require("engine.tilemap").load ${luaString(path)}`;
  const draw = [`${map}:draw()`];
  const known = heroOf(script);
  // A hero who already has a speed, or a map, is moved in the script's own way.
  const hasSpeed = new RegExp(`${known}\\.v[xy]\\b`).test(script);
  if (known && (hasSpeed || (loaded && loaded[2] !== path))) return { top: [load], first: { draw } };

  const hero = known ?? freeName(script, tr("heros", "hero"));
  const start = freeName(script, tr("depart", "start"));
  const radius = Math.ceil(0.4 * size);
  const top = [load];
  if (!known) top.push(`local ${hero} = { x = ${1.5 * size}, y = ${1.5 * size}, radius = ${radius} }`);
  if (layers.some(({ objects }) => objects.length > 0)) {
    top.push(`local ${start} = ${map}:objects()[1] or ${hero}`, `${hero}.x, ${hero}.y = ${start}.x, ${start}.y`);
  }
  if (!known) {
    const update = [
      `${hero}.vx = ${5 * size} * input.axis("left", "right")`,
      `${hero}.vy = ${5 * size} * input.axis("up", "down")`,
      `${map}:move(${hero}, dt)`,
    ];
    return {
      top,
      first: { draw },
      last: { update, draw: [`gfx.circle(${hero}.x, ${hero}.y, ${hero}.radius, "tomato")`] },
    };
  }
  // The script's own lines move the hero. A body that fits between two walls then makes the same move, and is stopped.
  const body = tr("corps", "body");
  const before = [`local ${body} = { x = ${hero}.x, y = ${hero}.y, radius = ${radius} }`];
  const after = [
    tr("-- Refait le même pas, en s'arrêtant aux murs.", "-- Makes the same move again, and stops at the walls."),
    `${body}.vx = (${hero}.x - ${body}.x) / dt`,
    `${body}.vy = (${hero}.y - ${body}.y) / dt`,
    `${map}:move(${body}, dt)`,
    `${hero}.x, ${hero}.y = ${body}.x, ${body}.y`,
  ];
  return { top, first: { update: before, draw }, last: { update: after } };
}
