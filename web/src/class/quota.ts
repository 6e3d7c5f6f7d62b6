// The sizes that a class refuses. The server decides (src/server/class/quota.rs), and this only spares the network a
// large file that would be sent again and again.
import { tr } from "../page";
import type { Files } from "../protocol";

export interface Quota {
  file_megabytes: number;
  work_megabytes: number;
}

/** In bytes. A smaller file is always sent, so that a video never stops the code from being saved. */
const LARGE = 64 << 10;

/** `refused` are the files that are waiting, and so take no room yet. */
export function sizeObjection(path: string, files: Files, refused: string[], quota: Quota): string | undefined {
  const size = files[path]?.length ?? 0;
  const { file_megabytes: file, work_megabytes: work } = quota;
  if (size > file << 20) {
    return tr(
      `${path} est trop gros : en classe, un fichier fait ${file} Mo au plus.`,
      `${path} is too large: in class, a file takes ${file} MB at most.`,
    );
  }
  const others = Object.entries(files).filter(([other]) => other !== path && !refused.includes(other));
  if (size > LARGE && others.reduce((sum, [, bytes]) => sum + bytes.length, size) > work << 20) {
    return tr(
      `${path} ne tient pas : en classe, ton travail fait ${work} Mo au plus.`,
      `${path} does not fit: in class, your work takes ${work} MB at most.`,
    );
  }
}
