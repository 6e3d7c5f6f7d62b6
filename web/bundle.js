// Writes dist/: the module given as argument, its version, and the scripts of the player and of the workshop.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const options = {
  bundle: true,
  minify: true,
  target: ["chrome98", "firefox102", "safari16.4"],
  alias: { "stream/web": "./src/nothing.ts" },
  loader: { ".css": "text" },
};
const worker = buildSync({ ...options, entryPoints: ["src/worker.ts"], write: false }).outputFiles[0].text;
buildSync({
  ...options,
  entryPoints: { player: "src/player.ts", workshop: "src/workshop/main.ts" },
  define: { WORKER: JSON.stringify(worker) },
  outdir: "dist",
});

// Half of the module is fonts and scripts, and gzip would leave it a third larger.
const module = readFileSync(process.argv[2]);
const packing = ["--check=crc32", "--lzma2=preset=9e,dict=8MiB,lc=4,pb=0"];
writeFileSync("dist/engine.wasm.xz", execFileSync("xz", packing, { input: module, maxBuffer: module.length }));
const [version] = WebAssembly.Module.customSections(new WebAssembly.Module(module), "engine");
writeFileSync("dist/version.txt", new Uint8Array(version));
