// A game's files with its legend and rules: the user's own, or an example. Each is kept by itself.

import { sort } from "./drop.js";
import type { GameFile, Question } from "./jobs.js";
import { keep, recall } from "./store.js";

export const OWN = "own";

const EXAMPLES: Record<string, string[]> = {
  keep: ["keep.tmx", "keep.tsx", "keep.png", "keep.toml"],
  "bare-keep": ["keep.tmx", "keep.tsx", "keep.png"],
  crypt: ["crypt.txt", "crypt.toml"],
  mine: ["mine.txt", "mine.toml"],
  tower: ["tower.txt", "tower.toml"],
};

interface Settings extends Question {
  /** The text of the legend that was last dropped. */
  droppedLegend: string;
}

const BLANK: Settings = {
  droppedLegend: "",
  paths: [],
  index: 0,
  legend: "",
  legendName: "gaemi.toml",
  isJoined: false,
  goal: "exit",
  hasDiagonals: false,
};

export async function fetchExample(name: string): Promise<File> {
  const response = await fetch(`examples/${name}`);
  if (!response.ok) throw new Error(`the server has no examples/${name}`);
  return new File([await response.blob()], name);
}

export class Workspace {
  /** The legends before each click or run of keys, for undoing it. */
  readonly history: string[] = [];

  private constructor(
    readonly name: string,
    public files: GameFile[],
    public question: Settings,
    /** What starting afresh gives. */
    private initial: Settings,
  ) {}

  static async open(name: string): Promise<Workspace> {
    const stored: Partial<Settings> = {};
    for (const field of Object.keys(BLANK)) {
      const value = await recall(`${field} of ${name}`);
      if (value !== undefined) Object.assign(stored, { [field]: value });
    }
    const example = EXAMPLES[name];
    if (!example) {
      return new Workspace(
        OWN,
        (await recall<GameFile[]>("files")) ?? [],
        { ...BLANK, ...stored },
        BLANK,
      );
    }
    const fetched = await Promise.all(example.map(fetchExample));
    const { files, legend } = await sort(fetched.map((file) => ({ path: file.name, file })));
    const { text = "", path = BLANK.legendName } = legend ?? {};
    const initial = { ...BLANK, legend: text, droppedLegend: text, legendName: path };
    return new Workspace(name, files, { ...initial, ...stored }, initial);
  }

  /** Each field is kept by itself, so that another tab overwrites only what is changed there. */
  change(changes: Partial<Settings>): void {
    this.question = { ...this.question, ...changes };
    Object.entries(changes).forEach(([field, value]) => keep(`${field} of ${this.name}`, value));
  }

  /** Takes a dropped legend, unless the user would rather keep the changes to the last one. */
  takeLegend(path: string, text: string): void {
    const { legend, droppedLegend } = this.question;
    const isEdited = legend.trim() && legend !== droppedLegend && legend !== text;
    // A folder is dropped again for the sake of its maps.
    const isOldNews = text === droppedLegend && path.includes("/");
    if (isEdited && (isOldNews || !confirm(`Replace the legend that you have made with ${path}?`)))
      return;
    this.setLegend(text);
    this.change({ legendName: path, droppedLegend: text });
  }

  /** Replaces the legend in a way that can be undone. */
  setLegend(legend: string): void {
    if (legend !== this.question.legend) this.history.push(this.question.legend);
    this.change({ legend });
  }

  /**
   * A file takes the place of one with the same path. One that has no folder takes that of the only
   * file of its name. Returns their paths.
   */
  add(dropped: GameFile[]): string[] {
    const files = dropped.map((file) => {
      if (file.path.includes("/")) return file;
      const [namesake, another] = this.files.filter(
        ({ path }) => path.split("/").at(-1) === file.path,
      );
      return namesake && !another ? { ...namesake, content: file.content } : file;
    });
    const paths = new Set(files.map((file) => file.path));
    this.#setFiles([...this.files.filter((file) => !paths.has(file.path)), ...files]);
    return [...paths];
  }

  remove(paths: string[]): void {
    this.#setFiles(this.files.filter((file) => !paths.includes(file.path)));
  }

  startAfresh(): void {
    if (this.name === OWN) this.#setFiles([]);
    this.setLegend(this.initial.legend);
    this.change(this.initial);
  }

  #setFiles(files: GameFile[]): void {
    this.files = files;
    keep("files", files);
  }
}
