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

const BLANK: Question = {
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
    public question: Question,
    /** What starting afresh gives. */
    private initial: Question,
  ) {}

  static async open(name: string): Promise<Workspace> {
    const question = await recall<Question>(`question of ${name}`);
    const example = EXAMPLES[name];
    if (!example) {
      return new Workspace(
        OWN,
        (await recall<GameFile[]>("files")) ?? [],
        question ?? BLANK,
        BLANK,
      );
    }
    const fetched = await Promise.all(example.map(fetchExample));
    const { files, legend } = await sort(fetched.map((file) => ({ path: file.name, file })));
    const initial = { ...BLANK, ...(legend && { legend: legend.text, legendName: legend.path }) };
    return new Workspace(name, files, question ?? initial, initial);
  }

  change(changes: Partial<Question>): void {
    this.question = { ...this.question, ...changes };
    keep(`question of ${this.name}`, this.question);
  }

  /** Replaces the legend in a way that can be undone. */
  setLegend(legend: string): void {
    if (legend !== this.question.legend) this.history.push(this.question.legend);
    this.change({ legend });
  }

  /** A file takes the place of one with the same path. */
  add(files: GameFile[]): void {
    const paths = new Set(files.map((file) => file.path));
    this.#setFiles([...this.files.filter((file) => !paths.has(file.path)), ...files]);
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
