// Zooms and pans a *world*, by mouse, touch and keyboard. Points of the world are in its own pixels.

import { find } from "./dom.js";
import type { Point } from "./jobs.js";

const ZOOM_STEP = 1.4;
const MOST_ZOOM = 6;
/** A small world is not enlarged beyond this to fill the view. */
const MOST_FITTED_ZOOM = 2.2;

// In the screen's pixels.
const MARGIN = 20;
const PAN_STEP = 40;
/** A pointer that moves less than this has clicked. */
const CLICK_SLACK = 5;

export class Viewport {
  /** Called for a click, and for Enter with the point in the middle. */
  onPick?: (point: Point) => void;

  #view: HTMLElement;
  #world: HTMLElement;
  /** The part of the world that fitting shows. */
  #start: Point = [0, 0];
  #size: Point = [1, 1];
  #zoom = 1;
  #corner: Point = [0, 0];
  /** Whether it follows the size of the view, as it does until the user moves it. */
  #isFitted = true;
  #pointers = new Map<number, Point>();
  #travel = 0;

  constructor(root: HTMLElement) {
    const view = (this.#view = find(".view", root));
    this.#world = find(".world", root);
    find(".zoom-in", root).onclick = () => this.#zoomAt(this.#middle(), ZOOM_STEP);
    find(".zoom-out", root).onclick = () => this.#zoomAt(this.#middle(), 1 / ZOOM_STEP);
    find(".zoom-fit", root).onclick = () => this.#fit();
    view.onpointerdown = (event) => this.#press(event);
    view.onpointermove = (event) => this.#drag(event);
    view.onpointerup = view.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    view.onclick = (event) => this.#travel < CLICK_SLACK && this.#pick(this.#place(event));
    view.onkeydown = (event) => this.#takeKey(event);
    view.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => this.#isFitted && this.#fit()).observe(view);
  }

  /** The view's width over its height. */
  get aspect(): number {
    return this.#view.clientWidth / this.#view.clientHeight || 1;
  }

  /** Shows the part of a new world that has this `size`, from `start`. */
  reset(size: Point, start: Point = [0, 0]): void {
    this.#start = start;
    this.#size = size;
    this.#fit();
  }

  /** Pans so that `point` is in view. */
  reveal(point: Point): void {
    const [x, y] = this.#each((axis) => this.#corner[axis] + point[axis] * this.#zoom);
    const [middleX, middleY] = this.#middle();
    if (x < 0 || y < 0 || x > 2 * middleX || y > 2 * middleY) this.#pan(middleX - x, middleY - y);
  }

  #each(value: (axis: 0 | 1) => number): Point {
    return [value(0), value(1)];
  }

  #middle(): Point {
    return [this.#view.clientWidth / 2, this.#view.clientHeight / 2];
  }

  #place({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#view.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #fittedZoom(): number {
    const zooms = this.#each((axis) => (2 * (this.#middle()[axis] - MARGIN)) / this.#size[axis]);
    return Math.min(MOST_FITTED_ZOOM, ...zooms);
  }

  #fit(): void {
    this.#zoom = this.#fittedZoom();
    const centre = this.#each((axis) => this.#start[axis] + this.#size[axis] / 2);
    this.#corner = this.#each((axis) => this.#middle()[axis] - centre[axis] * this.#zoom);
    this.#pan(0, 0);
    this.#isFitted = true;
  }

  #pan(across: number, down: number): void {
    const [x, y] = (this.#corner = [this.#corner[0] + across, this.#corner[1] + down]);
    this.#isFitted = false;
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${this.#zoom})`;
    this.#world.style.setProperty("--zoom", String(this.#zoom));
  }

  #zoomAt(place: Point, factor: number): void {
    const zoom = Math.min(MOST_ZOOM, Math.max(this.#fittedZoom() / 2, this.#zoom * factor));
    const growth = zoom / this.#zoom - 1;
    this.#zoom = zoom;
    this.#pan(...this.#each((axis) => (this.#corner[axis] - place[axis]) * growth));
  }

  #pick(place: Point): void {
    this.onPick?.(this.#each((axis) => (place[axis] - this.#corner[axis]) / this.#zoom));
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0) return;
    if (this.#pointers.size === 0) this.#travel = 0;
    this.#pointers.set(event.pointerId, this.#place(event));
    this.#view.setPointerCapture(event.pointerId);
  }

  #drag(event: PointerEvent): void {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#place(event);
    const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const other = [...this.#pointers.values()].find((place) => place !== from);
    this.#pointers.set(event.pointerId, to);
    this.#travel += distance(from, to);
    if (other) {
      this.#zoomAt(other, distance(to, other) / distance(from, other) || 1);
    } else {
      this.#pan(to[0] - from[0], to[1] - from[1]);
    }
  }

  /** The wheel scrolls the page, unless Ctrl is held or the view has been clicked. */
  #wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== this.#view) return;
    event.preventDefault();
    const notches = Math.max(-1, Math.min(1, event.deltaY / 100));
    this.#zoomAt(this.#place(event), ZOOM_STEP ** -notches);
  }

  #takeKey(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      ArrowLeft: () => this.#pan(PAN_STEP, 0),
      ArrowRight: () => this.#pan(-PAN_STEP, 0),
      ArrowUp: () => this.#pan(0, PAN_STEP),
      ArrowDown: () => this.#pan(0, -PAN_STEP),
      "+": () => this.#zoomAt(this.#middle(), ZOOM_STEP),
      "=": () => this.#zoomAt(this.#middle(), ZOOM_STEP),
      "-": () => this.#zoomAt(this.#middle(), 1 / ZOOM_STEP),
      "0": () => this.#fit(),
      Enter: () => this.#pick(this.#middle()),
    };
    const action = actions[event.key];
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  }
}
