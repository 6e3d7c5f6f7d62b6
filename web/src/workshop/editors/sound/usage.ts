// The Lua that plays an effect, a piece of music and a tune.
import { tr } from "../../../page";
import { luaString } from "../../lua-text";
import { freeName, type Usage } from "../usage";

export function effectUsage(path: string): Usage {
  return { last: { key_pressed: [`if key == "space" then audio.play ${luaString(path)} end`] } };
}

export function musicUsage(path: string): Usage {
  return { top: [`audio.music ${luaString(path)}`] };
}

/** Only a loop that the top level starts follows the edits as it plays. */
export function tuneUsage(path: string, script: string): Usage {
  const module = luaString(path.replace(/\.lua$/i, "").replaceAll("/", "."));
  const known = script.split("\n").find((line) => line.endsWith(` = require ${module}`));
  const name = /^local (\w+)/.exec(known ?? "")?.[1] ?? freeName(script, tr("musique", "music"));
  return { top: [`local ${name} = require ${module}`, `${name}.play()`] };
}
