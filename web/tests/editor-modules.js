import { importModules } from "./modules.js";

const MODULES = [
  ["../../bytes", "../../text", "colours", "grid", "kinds", "painter", "undo-stack", "usage"],
  ["map/file", "map/usage", "sound/effect", "sound/tune", "sound/usage", "sprite/png", "sprite/sheet", "sprite/usage"],
].flat();

export default await importModules("workshop/editors", MODULES);
