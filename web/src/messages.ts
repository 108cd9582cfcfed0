// Shows errors and warnings as the command prints them.

import { make } from "./dom.js";
import type { Message } from "./jobs.js";

/** A damaged file can have thousands of warnings. */
const MOST_SHOWN = 20;

export function showMessages(list: HTMLElement, messages: Message[]): void {
  list.replaceChildren(...messages.slice(0, MOST_SHOWN).map(item));
  if (messages.length > MOST_SHOWN) {
    list.append(make("li", {}, `and ${messages.length - MOST_SHOWN} more`));
  }
}

function item({ isError, text, line, excerpt }: Message): HTMLElement {
  const label = isError ? "error" : "warning";
  const item = make("li", { className: label }, make("strong", {}, `${label}: `), text);
  if (excerpt) {
    const [before, fault, after] = excerpt;
    item.append(make("pre", {}, `${line} | ${before}`, make("mark", {}, fault || " "), after));
  }
  return item;
}
