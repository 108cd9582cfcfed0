// A text field with line numbers, which can mark one line as wrong.

import { fill, find } from "./dom.js";

/** Typing must pause for so many milliseconds before it counts as a change. */
const PAUSE = 150;

export class Editor {
  #field: HTMLTextAreaElement;
  #numbers: HTMLElement;
  #marker: HTMLElement;
  #lineCount = 1;
  #faultyLine = 0;

  /** It calls `onInput` after each key, and `onPause` when the typing pauses. */
  constructor(
    root: HTMLElement,
    onInput: (text: string, isFirstKey: boolean) => void,
    onPause: () => void,
  ) {
    fill(root, "#editor");
    this.#field = find("textarea", root);
    this.#field.ariaLabel = root.dataset.label ?? "";
    this.#field.placeholder = root.dataset.placeholder ?? "";
    this.#numbers = find("pre", root);
    this.#marker = find(".faulty-line", root);

    let timer = 0;
    this.#field.oninput = () => {
      this.#countLines();
      onInput(this.#field.value, timer === 0);
      clearTimeout(timer);
      timer = setTimeout(() => {
        timer = 0;
        onPause();
      }, PAUSE);
    };
    this.#field.onscroll = () => this.#draw();
    new ResizeObserver(() => this.#draw()).observe(this.#field);
  }

  set text(text: string) {
    if (this.#field.value !== text) {
      this.#field.value = text;
      this.#countLines();
    }
  }

  /** Marks a line, counted from 1, and brings it into view. */
  markFault(line?: number | null): void {
    this.#faultyLine = line ?? 0;
    this.#field.ariaInvalid = String(Boolean(line));
    const { scrollTop, clientHeight } = this.#field;
    const top = (this.#faultyLine - 1) * this.#lineHeight();
    if (line && (top < scrollTop || top > scrollTop + clientHeight)) {
      this.#field.scrollTop = top - clientHeight / 2;
    }
    this.#draw();
  }

  #countLines(): void {
    this.#lineCount = this.#field.value.split("\n").length;
    this.#draw();
  }

  #lineHeight(): number {
    return parseFloat(getComputedStyle(this.#field).lineHeight);
  }

  /** Only the numbers in view are written, since an input may have a million lines. */
  #draw(): void {
    const { scrollTop, clientHeight } = this.#field;
    const height = this.#lineHeight();
    const first = Math.floor(scrollTop / height);
    const length = Math.min(Math.ceil(clientHeight / height) + 1, this.#lineCount - first);
    this.#numbers.textContent = Array.from({ length }, (_, row) => first + row + 1).join("\n");
    this.#numbers.style.translate = `0 ${first * height - scrollTop}px`;
    this.#marker.hidden = this.#faultyLine === 0;
    this.#marker.style.translate = `0 ${(this.#faultyLine - 1) * height - scrollTop}px`;
  }
}
