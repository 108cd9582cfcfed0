// Steps through a walk.

import { find } from "./dom.js";
import type { Walk } from "./jobs.js";

// In milliseconds.
const SLOWEST_STEP = 220;
const FASTEST_STEP = 16;
const WHOLE_WALK = 12_000;

export class Stepper {
  #root: HTMLElement;
  #slider: HTMLInputElement;
  #play: HTMLElement;
  #onStep: (walk: Walk | null, step: number) => void;
  #walk: Walk | null = null;
  #timer = 0;

  constructor(root: HTMLElement, onStep: (walk: Walk | null, step: number) => void) {
    this.#root = root;
    this.#onStep = onStep;
    this.#slider = find("input", root);
    this.#play = find(".play", root);
    const jump = (by: number) => {
      this.#pause();
      this.#goTo(this.#slider.valueAsNumber + by);
    };
    this.#slider.oninput = () => jump(0);
    find(".back", root).onclick = () => jump(-1);
    find(".forward", root).onclick = () => jump(1);
    this.#play.onclick = () => (this.#timer ? this.#pause() : this.#start());
  }

  show(walk: Walk | null): void {
    this.#pause();
    this.#walk = walk;
    this.#root.hidden = !walk;
    find("h3", this.#root).textContent = walk?.title ?? "";
    this.#slider.max = String(this.#last());
    this.#slider.value = "0";
    this.#describe(0);
    this.#onStep(null, 0);
  }

  #last(): number {
    return (this.#walk?.cells.length ?? 1) - 1;
  }

  #goTo(wanted: number): void {
    this.#slider.valueAsNumber = wanted;
    const step = this.#slider.valueAsNumber;
    this.#describe(step);
    this.#onStep(this.#walk, step);
  }

  #describe(step: number): void {
    const events = this.#walk?.events.filter(([at]) => at === step).map(([, text]) => text) ?? [];
    const text = [`Step ${step} of ${this.#last()}`, ...events].join(" · ");
    find("output", this.#root).textContent = this.#slider.ariaValueText = text;
  }

  #start(): void {
    const last = this.#last();
    this.#goTo(this.#slider.valueAsNumber === last ? 0 : this.#slider.valueAsNumber);
    const advance = () => {
      this.#goTo(this.#slider.valueAsNumber + 1);
      if (this.#slider.valueAsNumber === last) this.#pause();
    };
    const delay = Math.max(FASTEST_STEP, Math.min(SLOWEST_STEP, WHOLE_WALK / last));
    this.#timer = setInterval(advance, delay);
    this.#play.textContent = "Pause";
  }

  #pause(): void {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#play.textContent = "Play";
  }
}
