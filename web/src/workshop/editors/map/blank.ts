// What a new map starts as: a room that fills a window of 800 by 600, with a place for the hero.
import { tr } from "../../../page";

export function blankMap(): string {
  const wall = "#".repeat(20);
  const rows = [wall, ...Array<string>(13).fill(`#${".".repeat(18)}#`), wall];
  return `version: 2
size: 40
tiles:
  "#": { color: "#5f6ca8", solid: true }
  "=": { color: peru, one_way: true }
  g: { color: seagreen }
  w: { color: steelblue }
layers:
  - name: ${tr("sol", "ground")}
    map: |
${rows.map((row) => `      ${row}`).join("\n")}
  - name: ${tr("objets", "things")}
    objects:
      - { name: ${tr("départ", "start")}, x: 140, y: 300 }
`;
}
