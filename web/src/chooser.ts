// The lists of a game's files and of the levels in one, with the status of each.

import { find } from "./dom.js";
import type { Question, Status, Survey } from "./jobs.js";

const SIGNS: Record<Status, string> = {
  safe: "✓",
  "soft-lock": "⚠",
  unwinnable: "✗",
  budget: "?",
  error: "!",
};

export class Chooser {
  #files = find<HTMLSelectElement>("#file");
  #levels = find<HTMLSelectElement>("#level");
  #tally = find("#tally");

  constructor(onChoose: (changes: Partial<Question>) => void) {
    this.#files.onchange = () => onChoose({ paths: [this.#files.value], index: 0 });
    this.#levels.onchange = () => onChoose({ index: this.#levels.selectedIndex });
  }

  show({ files, paths, levels }: Survey, index: number): void {
    this.#files.replaceChildren(...files.map((path) => option(path, path === paths[0])));
    this.#files.hidden = files.length === 0 || paths.length > 1;
    const chosen = Math.min(index, levels.length - 1);
    this.#levels.replaceChildren(...levels.map((name, at) => option(name ?? "", at === chosen)));
    this.#levels.hidden = levels.length < 2;
    this.#tally.textContent = "";
  }

  /** Signs a file with the first of its `statuses` that is not safe, and its levels with their own. */
  sign(path: string, statuses: Status[]): void {
    const file = [...this.#files.options].find((option) => option.value === path);
    sign(file, statuses.find((status) => status !== "safe") ?? "safe");
    if (file?.selected) statuses.forEach((status, at) => sign(this.#levels.options[at], status));
  }

  showTally(statuses: Status[]): void {
    const safe = statuses.filter((status) => status === "safe").length;
    this.#tally.textContent = `${safe} of ${statuses.length} levels are safe.`;
  }
}

function option(name: string, isSelected: boolean): HTMLOptionElement {
  return new Option(name, name, false, isSelected);
}

function sign(option: HTMLOptionElement | undefined, status: Status): void {
  if (option) option.text = `${SIGNS[status]} ${option.value}`;
}
