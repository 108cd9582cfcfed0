// The list of a level's layers, classes and other names, each with its role.

import { make } from "./dom.js";
import type { Name, Role } from "./jobs.js";

const HEADINGS: [Name["group"], string][] = [
  ["symbol", "Symbols"],
  ["class", "Classes"],
  ["value", "IntGrid values"],
  ["layer", "Layers"],
  ["property", "Properties"],
  ["name", "Objects' names"],
  ["tile", "Tiles"],
];
/** A longer group starts folded. */
const MOST_UNFOLDED = 30;
/** Of a longer one, only the commonest names are listed. The others can be clicked on the map. */
const MOST_LISTED = 200;

export class NameList {
  /** Whether the user has unfolded each group. */
  #isOpen = new Map<string, boolean>();

  constructor(
    private root: HTMLElement,
    private onPick: (name: Name) => void,
    private onPoint: (name?: Name) => void,
  ) {}

  show(names: Name[]): void {
    const focused = this.root.querySelector<HTMLButtonElement>("button:focus")?.value;
    const groups = HEADINGS.flatMap(([group, heading]) => {
      const members = names.filter((name) => name.group === group);
      return members.length > 0 ? this.#group(heading, members) : [];
    });
    this.root.replaceChildren(...groups);
    const buttons = [...this.root.querySelectorAll("button")];
    buttons.find((button) => button.value === focused)?.focus({ preventScroll: true });
  }

  #group(heading: string, names: Name[]): HTMLElement {
    const byUse = (a: Name, b: Name) => b.roles.length - a.roles.length || b.count - a.count;
    const listed = names.length > MOST_LISTED ? names.toSorted(byUse).slice(0, MOST_LISTED) : names;
    const count =
      listed.length < names.length ? `${listed.length} of ${names.length}` : names.length;
    const summary = make("summary", {}, heading, make("small", {}, ` ${count}`));
    const chips = make("div", { className: "chips" }, ...listed.map((name) => this.#chip(name)));
    const isShort = names.length <= MOST_UNFOLDED && heading !== "Tiles";
    const open = this.#isOpen.get(heading) ?? (isShort || heading === "Symbols");
    const group = make("details", { open }, summary, chips);
    summary.onclick = () => void this.#isOpen.set(heading, !group.open);
    return group;
  }

  #chip(name: Name): HTMLElement {
    const chip = make("button", { className: "chip", value: name.selector }, ...describe(name));
    chip.onclick = () => this.onPick(name);
    chip.onpointerenter = () => this.onPoint(name);
    chip.onfocus = () => chip.matches(":focus-visible") && this.onPoint(name);
    chip.onpointerleave = chip.onblur = () => this.onPoint();
    return chip;
  }
}

/** Returns the label of `name`, the number of things that have it, and its roles. */
export function describe({ label, count, roles }: Name): Node[] {
  return [
    make("code", {}, label === " " ? "space" : label),
    make("small", {}, ` ×${count}`),
    ...roles.map((role) => make("b", { className: `role ${kindOf(role)}` }, inWords(role))),
  ];
}

function kindOf({ path }: Role): string {
  const [first = ""] = path;
  return ["wall", "start", "exit", "treasure", "locks", "links"].includes(first) ? first : "";
}

function inWords({ path }: Role): string {
  const [section, name, part] = path;
  if (section === "locks") return `${name} ${part}`;
  if (section === "links") return `${name} link ${part}`;
  return path.join(" ");
}
