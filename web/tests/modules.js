// Modules of web/src, bundled for Node. They must need no page.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** All that these modules export. `names` are paths from `folder`, which is itself a path from web/src. */
export function importModules(folder, names) {
  const { outputFiles } = buildSync({
    stdin: {
      contents: names.map((name) => `export * from "./${name}";`).join("\n"),
      resolveDir: fileURLToPath(new URL(`../src/${folder}`, import.meta.url)),
    },
    bundle: true,
    format: "esm",
    define: { "location.search": '"?lang=en"' },
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}
