// Runs the work that follows a change, and offers to stop it if it takes long.

import { fill, find } from "./dom.js";
import { type Engine, Stopped } from "./engine.js";

/** Quicker work shows no sign of being under way. In milliseconds. */
const PATIENCE = 250;

export class Progress {
  #root: HTMLElement;
  #text: HTMLElement;
  #button: HTMLElement;
  /** What the work will replace. */
  #results: HTMLElement;
  #latest = 0;

  constructor(root: HTMLElement, results: HTMLElement) {
    fill(root, "#progress");
    this.#root = root;
    this.#text = find("span", root);
    this.#button = find("button", root);
    this.#results = results;
  }

  /** Runs `work`, which asks `engine`. Returns true if it came to its end. */
  async run(engine: Engine, work: () => Promise<void>): Promise<boolean> {
    const ticket = ++this.#latest;
    const isLatest = () => ticket === this.#latest;
    const stop = () => engine.stop();
    const timer = setTimeout(() => isLatest() && this.#show("Searching…", "Stop", stop), PATIENCE);
    this.#results.ariaBusy = "true";
    try {
      await work();
      if (isLatest()) this.#hide();
      return isLatest();
    } catch (error) {
      const text = error instanceof Stopped ? "Stopped." : `The search has failed: ${error}`;
      if (isLatest()) this.#show(text, "Run again", () => this.run(engine, work));
      return false;
    } finally {
      clearTimeout(timer);
      if (isLatest()) this.#results.ariaBusy = "false";
    }
  }

  #show(text: string, label: string, action: () => void): void {
    this.#text.textContent = text;
    this.#button.textContent = label;
    this.#button.onclick = action;
    this.#root.hidden = false;
    this.#results.classList.add("stale");
  }

  #hide(): void {
    this.#root.hidden = true;
    this.#results.classList.remove("stale");
  }
}
