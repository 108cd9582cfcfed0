// The dialog in which a name gets its role.

import { find, make } from "./dom.js";
import type { Assignment, Name, Role, Survey } from "./jobs.js";
import type { LevelMap } from "./map.js";
import { describe } from "./names.js";

/** The fields for a lock, or those for a link. */
class Section {
  #name: HTMLInputElement;
  #boxes: HTMLInputElement[];
  #grouping: HTMLSelectElement;
  /** The flags of each lock or link, and those that the user has ticked for a new one. */
  #flags = new Map<string, string[]>();
  #ticked: string[] = [];

  /** `key` is `locks` or `links`. */
  constructor(
    private root: HTMLElement,
    private key: string,
  ) {
    this.#name = find("[type=text]", root);
    this.#boxes = [...root.querySelectorAll<HTMLInputElement>("[type=checkbox]")];
    this.#grouping = find("select", root);
    this.#name.oninput = () => this.#showFlags();
    for (const box of this.#boxes) {
      box.onchange = () =>
        (this.#ticked = this.#boxes.flatMap((it) => (it.checked ? it.name : [])));
    }
  }

  /** Prepares for `name`. It offers the name's own lock or link, or else the one last used. */
  show(name: Name, names: Name[], flags: Record<string, string[]>, properties: string[]): void {
    this.#flags = new Map(Object.entries(flags));
    const known = [...this.#flags.keys()];
    find("datalist", this.root).replaceChildren(...known.map((it) => new Option(it)));
    const own = name.roles.find(({ path }) => path[0] === this.key);
    const lastUsed = this.#flags.has(this.#name.value) ? this.#name.value : undefined;
    this.#name.value = own?.path[1] ?? lastUsed ?? known[0] ?? this.#name.defaultValue;
    this.#ticked = [];
    this.#showFlags();

    const option = (field: string, property: string, text: string) =>
      new Option(text, JSON.stringify([field, property]));
    const kinds = properties.map((it) => option("kind", it, `a kind for each ${it}`));
    const switches = properties.map((it) => option("opens", it, `a switch that opens its ${it}`));
    const options = this.key === "locks" ? [...kinds, ...switches] : kinds;
    this.#grouping.replaceChildren(new Option("all of one kind", "null"), ...options);
    this.#grouping.hidden = properties.length === 0;

    // A door most likely has the kinds of its key.
    const isAlike = ({ path, grouping }: Role) =>
      path[0] === this.key && path[1] === this.#name.value && grouping;
    const wanted = JSON.stringify((own ?? names.flatMap((it) => it.roles).find(isAlike))?.grouping);
    this.#grouping.value = options.some((it) => it.value === wanted) ? wanted : "null";
  }

  /** Returns the role of this `part`, such as `door`, and the flags of its lock or link. */
  read(part: string): Omit<Assignment, "selector"> {
    const path = [this.key, this.#name.value.trim() || this.#name.defaultValue, part];
    const chosen: Role["grouping"] = JSON.parse(this.#grouping.value);
    const grouping = chosen?.[0] === "opens" && part !== "key" ? null : chosen;
    const flags = Object.fromEntries(this.#boxes.map((box) => [box.name, box.checked]));
    return { role: { path, grouping }, flags };
  }

  #showFlags(): void {
    const flags = this.#flags.get(this.#name.value) ?? this.#ticked;
    this.#boxes.forEach((box) => (box.checked = flags.includes(box.name)));
  }
}

export class RoleDialog {
  #dialog = find<HTMLDialogElement>("#roles");
  #locks = new Section(find("#lock-fields"), "locks");
  #links = new Section(find("#link-fields"), "links");
  #buttons = [...this.#dialog.querySelectorAll<HTMLButtonElement>("button[data-role]")];
  #selector = "";

  constructor(
    private map: LevelMap,
    onAssign: (assignment: Assignment) => void,
  ) {
    for (const button of this.#buttons) {
      button.onclick = () => {
        this.#dialog.close();
        onAssign({ selector: this.#selector, ...this.#read(button.dataset.role ?? "") });
      };
    }
    find("#close-roles").onclick = () => this.#dialog.close();
    this.#dialog.onclose = () => map.highlight();
    // Only the backdrop is the dialog itself.
    this.#dialog.onmousedown = ({ target }) => {
      if (target === this.#dialog) this.#dialog.close();
    };
  }

  /** Lets the user choose one of `choices`, and its role. */
  open(choices: Name[], survey: Survey): void {
    const first = choices.find((name) => name.roles.length > 0) ?? choices[0];
    if (!first) return;
    const choice = (name: Name) => {
      const radio = make("input", { type: "radio", name: "choice", checked: name === first });
      radio.onchange = () => this.#choose(name, survey);
      const group = make("small", {}, `${name.group} `);
      return make("label", { className: "chip" }, radio, group, ...describe(name));
    };
    find("#choices").replaceChildren(...choices.map(choice));
    this.#dialog.showModal();
    find("#choices :checked").focus();
    this.#choose(first, survey);
  }

  #choose(name: Name, { names, locks, links }: Survey): void {
    this.#selector = name.selector;
    this.map.highlight(name);
    const properties = this.map.propertiesOf(name);
    this.#locks.show(name, names, locks ?? {}, properties);
    this.#links.show(name, names, links ?? {}, properties);
    const current = name.roles.map(({ path }) => [path[0], ...path.slice(1).slice(-1)].join(" "));
    for (const button of this.#buttons) {
      button.ariaCurrent = String(current.includes(button.dataset.role ?? ""));
    }
  }

  /** `words` are those of a button, such as `wall`, `one-way up` or `locks door`. */
  #read(words: string): Omit<Assignment, "selector"> {
    const [first, part = ""] = words.split(" ");
    if (first === "locks") return this.#locks.read(part);
    if (first === "links") return this.#links.read(part);
    return { role: words ? { path: words.split(" "), grouping: null } : null, flags: {} };
  }
}
