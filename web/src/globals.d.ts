/** What the page's other scripts have set, in base64. See src/export/site.rs. */
declare const parts: {
  usable: boolean;
  /** It may still be on its way when the page of a game starts. */
  engine?: string;
  supplies: Record<string, string>;
  /** Only in the page of a game. */
  game: string;
  locked?: boolean;
  /** Only in that of `engine play`, whose options these are. */
  commandLine?: string;
  /** Only in the workshop, for the pages that it makes. They may still be on their way when it starts. */
  gameEngine?: string;
  player?: string;
  /** Only in the workshop: a teacher's courses, each as a zip file. */
  courses?: string[];
};

/** The source of worker.ts, which bundle.js puts in. */
declare const WORKER: string;

declare module "*.css" {
  const text: string;
  export default text;
}
