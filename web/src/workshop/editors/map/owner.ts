// What the parts of the map editor ask of it.
import type { Workspace } from "../panel";
import type { Pictures } from "./drawing";
import type { MapFile } from "./file";
import type { Layer } from "./model";

export interface MapOwner {
  readonly workspace: Workspace;
  readonly pictures: Pictures;
  readonly map: MapFile;
  /** The one that the tools act on. */
  readonly layer: Layer | undefined;
  /** That of the tile that they draw. */
  readonly letter: string;
  chooseLayer(name: string): void;
  chooseTile(letter: string): void;
  /** Makes a change, saves it and shows it. With `isUnfinished`, the next belongs to the same step. */
  edit(change: (map: MapFile) => void, isUnfinished?: boolean): void;
}
