// A copy of one pupil's files, to read and to pass on. Nothing here runs them.
import type { Folder } from "../../folder";
import type { Files } from "../../protocol";
import { get, getBytes } from "../../served/server";
import { Project } from "../../workshop/project";
import { filesOfVariant, type Variant } from "../../workshop/variants";

const unchanging = (files: Files): Folder => ({ files, onForeignChange() {}, change() {} });

export class Work {
  /** Without their saves and their progress. */
  files: Files = Object.create(null);
  #versions = new Map<string, string>();

  constructor(private readonly pupil: string) {}

  /** Only what has changed is fetched. */
  async update(): Promise<void> {
    const listing = await get<Record<string, string>>(`pupils/${this.pupil}/listing`);
    const versions = new Map(Object.entries(listing).filter(([path]) => !path.startsWith(".")));
    const files: Files = Object.create(null);
    for (const [path, version] of versions) {
      const kept = this.#versions.get(path) === version ? this.files[path] : undefined;
      files[path] = kept ?? (await getBytes(`pupils/${this.pupil}/files/${encodeURIComponent(path)}`));
    }
    this.files = files;
    this.#versions = versions;
  }

  /** What a link to that variant alone would hold. */
  filesOf(variant: Variant): Files {
    const project = new Project({
      id: this.pupil,
      name: "",
      card: { version: 1, main: `${variant.game}.lua`, course: null, used: 0 },
      folder: unchanging(this.files),
      versions: unchanging({}),
      keepCard() {},
    });
    return filesOfVariant(project, variant);
  }
}
