/** What the page's other scripts have set, in base64. See src/export/site.rs. */
declare const parts: { usable: boolean; engine: string; game: string; player: string };

/** The source of worker.ts, which bundle.js puts in. */
declare const WORKER: string;

declare module "*.css" {
  const text: string;
  export default text;
}
