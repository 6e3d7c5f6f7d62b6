// Writes dist/: three modules, their version, and the script of each page.
// The arguments are the profile that built the modules, then their paths. With none, only the scripts are written.
// Ubuntu 22.04's Node 12 runs this file, so it has no `??` and no `?.`.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const PAGES = {
  player: "src/player.ts",
  workshop: "src/workshop/main.ts",
  door: "src/class/door.ts",
  teacher: "src/class/teacher/main.ts",
  projector: "src/class/projector/main.ts",
};
/** Two kinds of section, by their numbers in WebAssembly's format. */
const CUSTOM_SECTION = 0;
const DATA_SECTION = 11;
/** The custom section that src/browser/host.rs writes starts with its name, after the length of that name. */
const VERSION_HEADING = "\x06engine";

/** Returns a script, and the paths of the files that went into it. `define` gives the texts of some global names. */
function bundle(entry, define = {}) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    define,
    bundle: true,
    minify: true,
    target: ["chrome98", "firefox102", "safari16.4"],
    alias: { "stream/web": "./src/nothing.ts" },
    loader: { ".css": "text" },
    write: false,
    metafile: true,
  });
  return { script: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

/** A comment with the licence of each package that these files come from. */
function licences(inputs) {
  const names = new Set(inputs.flatMap((path) => path.match(/(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/) || []));
  const byText = new Map();
  for (const name of names) {
    const read = (file) => readFileSync(`node_modules/${name}/${file}`, "utf8");
    const file = readdirSync(`node_modules/${name}`).find((file) => /^licen[cs]e/i.test(file));
    const { license, author } = JSON.parse(read("package.json"));
    const text = file ? read(file) : `${license} licence. Copyright ${author.name || author}.\n`;
    byText.set(text, [...(byText.get(text) || []), name]);
  }
  const notices = [...byText].map(([text, names]) => `==== ${names.join(", ")}\n\n${text}`);
  return `/*\n${notices.join("\n")}*/\n`;
}

function writeScripts() {
  const worker = bundle("src/worker.ts");
  const define = { WORKER: JSON.stringify(worker.script) };
  for (const [name, entry] of Object.entries(PAGES)) {
    const { script, inputs } = bundle(entry, define);
    if (inputs.includes("src/module.ts")) inputs.push(...worker.inputs);
    writeFileSync(`dist/${name}.js`, licences(inputs) + script);
  }
}

/** After a module's first 8 bytes, each section is its kind, its size in LEB128, and its contents. */
function sectionsOf(module) {
  const sections = [];
  let position = 8;
  while (position < module.length) {
    const start = position;
    const kind = module[position++];
    let size = 0;
    for (let shift = 0, hasMore = true; hasMore; shift += 7) {
      const byte = module[position++];
      size += (byte & 0x7f) << shift;
      hasMore = byte >= 0x80;
    }
    sections.push({ kind, start, contents: module.subarray(position, position + size) });
    position += size;
  }
  return sections;
}

/** Its code, then its data, each as an xz stream: see src/module.ts. With gzip it would be a third larger. */
function packed(module, profile) {
  const effort = profile === "web" ? "--lzma2=preset=9e,dict=8MiB,lc=4,pb=0" : "-0";
  // A checksum would make unpacking a tenth longer. The decoder notices damage without one, at the end of each chunk.
  const xz = (input) => execFileSync("xz", ["--check=none", effort], { input, maxBuffer: module.length });
  const { start } = sectionsOf(module).find(({ kind }) => kind === DATA_SECTION);
  return Buffer.concat([xz(module.subarray(0, start)), xz(module.subarray(start))]);
}

function versionOf(module) {
  const customs = sectionsOf(module).filter(({ kind }) => kind === CUSTOM_SECTION);
  const texts = customs.map(({ contents }) => contents.toString("latin1"));
  return texts.find((text) => text.startsWith(VERSION_HEADING)).slice(VERSION_HEADING.length);
}

function writeModules(profile, ...paths) {
  const [workshop, physics, game] = paths.map((path) => readFileSync(path));
  for (const [name, module] of Object.entries({ workshop, physics, game })) {
    writeFileSync(`dist/${name}.wasm.xz`, packed(module, profile));
  }
  writeFileSync("dist/version.txt", versionOf(game));
}

writeScripts();
if (process.argv.length > 2) writeModules(...process.argv.slice(2));
