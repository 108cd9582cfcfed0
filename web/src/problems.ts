// The page for one of the three contest problems.

import { copyOnClick, fill, find, make } from "./dom.js";
import type { Dropped } from "./drop.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import type { Output, Problem } from "./jobs.js";
import { showMessages } from "./messages.js";
import { Progress } from "./progress.js";
import { Stage } from "./stage.js";
import { keep, recall } from "./store.js";
import { fetchExample } from "./workspace.js";

/** A text field with more would freeze the page. */
const MOST_MEBIBYTES = 2;

export class ProblemPage {
  #engine = new Engine();
  #editor: Editor;
  #stage: Stage;
  #progress: Progress;
  #case: HTMLInputElement;

  static async start(problem: Problem): Promise<ProblemPage> {
    const sample = await (await fetchExample(`${problem}.txt`)).text();
    const input = (await recall<string>(`input of ${problem}`)) ?? sample;
    return new ProblemPage(find(`#${problem}`), problem, input, sample);
  }

  private constructor(
    private root: HTMLElement,
    private problem: Problem,
    private input: string,
    private sample: string,
  ) {
    fill(root, "#problem");
    this.#stage = new Stage(find(".stage", root));
    this.#progress = new Progress(find(".progress", root), find(".results", root));
    this.#editor = new Editor(
      find(".editor", root),
      (text) => this.#keep(text),
      () => this.#refresh(),
    );
    this.#case = find(".case input", root);
    this.#case.oninput = () => this.#refresh();
    copyOnClick(find(".copy", root), find(".output", root));
    find(".sample", root).onclick = () => this.#replace(sample, "the sample");
    this.#editor.text = input;
    this.#refresh();
  }

  async take([dropped]: Dropped[]): Promise<void> {
    if (!dropped) return;
    if (dropped.file.size <= MOST_MEBIBYTES << 20) {
      return this.#replace(await dropped.file.text(), dropped.path);
    }
    const text = `${dropped.path}: it is too large for this page; expected at most ${MOST_MEBIBYTES} MiB, or the command \`gaemi ${this.problem}\``;
    showMessages(find(".messages", this.root), [{ isError: true, text }]);
  }

  #keep(input: string): void {
    this.input = input;
    keep(`input of ${this.problem}`, input);
  }

  /** Asks first if that would lose something. `name` says where the new input is from. */
  #replace(input: string, name: string): void {
    const isOwn = this.input.trim() && this.input !== this.sample && this.input !== input;
    if (isOwn && !confirm(`Replace your input with ${name}?`)) return;
    this.#keep(input);
    this.#editor.text = input;
    this.#refresh();
  }

  #refresh(): void {
    const index = Math.max(1, Math.min(1e9, Math.floor(this.#case.valueAsNumber) || 1)) - 1;
    const request = { problem: this.problem, input: this.input, case: index };
    this.#progress.run(this.#engine, async () => {
      this.#show(await this.#engine.ask("problem", request));
    });
  }

  #show({ lines, messages, title, board, walk, drawing, points }: Output): void {
    const { root } = this;
    find(".output", root).textContent = lines.map((line) => `${line}\n`).join("");
    showMessages(find(".messages", root), messages);
    this.#editor.markFault(messages.find((message) => message.isError)?.line);

    find(".title", root).replaceChildren(title ?? make("small", {}, "No case to draw."));
    find(".case", root).hidden = lines.length < 2;
    find(".case span", root).textContent = `of ${lines.length}`;
    this.#case.max = String(lines.length);
    if (lines.length > 0 && this.#case.valueAsNumber > lines.length) {
      this.#case.valueAsNumber = lines.length;
    }

    find(".points", root).textContent = points ?? "";
    find(".stage", root).hidden = !title;
    if (drawing) {
      this.#stage.showDrawing(drawing);
    } else if (board?.floors[0]) {
      const numbers = board.floors.map((floor) => floor.number);
      this.#stage.layOut(numbers, board.floors[0].size);
      this.#stage.showBoard(board, walk ?? null);
    }
  }
}
