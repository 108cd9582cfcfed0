// The picture: floors side by side, each a stack of layers, with a legend and a walk below.

import { fill, find, make, makeSvg, parseSvg } from "./dom.js";
import type { Area, Board, Cell, Point, Walk } from "./jobs.js";
import { Stepper } from "./stepper.js";
import { Viewport } from "./viewport.js";

/** The side of a cell, and the gap between floors, in the world's pixels. */
const CELL = 28;
const GAP = 44;
/** More markers than this would hide a large world if they kept their size. */
const MOST_ENLARGED = 150;

interface Floor {
  corner: Point;
  /** From the back to the front. */
  layers: Record<"art" | "board" | "highlight", HTMLElement>;
  caption: HTMLElement;
}

export class Stage {
  /** Called for a click on a floor, with the column and the row, which need not be whole. */
  onPick?: (floor: number, point: Point) => void;

  #root: HTMLElement;
  #world: HTMLElement;
  #viewport: Viewport;
  #stepper: Stepper;
  #walker = make("div", { className: "walker", hidden: true });
  #floors = new Map<number, Floor>();
  /** The columns and rows of a floor. */
  #size: Point = [0, 0];
  #layout = "";

  constructor(root: HTMLElement) {
    fill(root, "#stage");
    this.#root = root;
    this.#world = find(".world", root);
    this.#viewport = new Viewport(root);
    this.#viewport.onPick = (point) => this.#pick(point);
    this.#stepper = new Stepper(find(".stepper", root), (walk, step) => {
      this.#moveWalker(walk?.cells[step]);
    });
  }

  /**
   * Lays out the floors with these `numbers`, unless they are there already. Of a single one, it shows
   * the area that is `inUse`.
   */
  layOut(numbers: number[], size: Point, inUse?: Area): void {
    const layout = JSON.stringify([numbers, size]);
    if (layout === this.#layout) return;
    this.clear();
    this.#layout = layout;
    this.#size = size;

    const [width, height] = [size[0] * CELL, size[1] * CELL];
    const extent = (across: number) =>
      Math.max(across * width, Math.ceil(numbers.length / across) * height * this.#viewport.aspect);
    const counts = numbers.map((_, index) => index + 1);
    const across = counts.reduce((best, count) => (extent(count) < extent(best) ? count : best), 1);
    const gap = Math.max(GAP, Math.max(width, height) / 12);
    numbers.forEach((number, index) => {
      const [column, row] = [index % across, Math.floor(index / across)];
      this.#addFloor(number, [column * (width + gap), row * (height + gap)]);
    });
    this.#world.append(this.#walker);
    if (inUse && numbers.length === 1) {
      const [left, top, columns, rows] = inUse;
      return this.#viewport.reset([columns * CELL, rows * CELL], [left * CELL, top * CELL]);
    }
    const down = Math.ceil(numbers.length / across);
    this.#viewport.reset([across * (width + gap) - gap, down * (height + gap) - gap]);
  }

  clear(): void {
    this.#layout = "";
    this.#floors.clear();
    this.#world.replaceChildren();
    this.showBoard(null, null);
  }

  /** Shows an SVG document in place of any floors. */
  showDrawing(svg: string): void {
    const drawing = parseSvg(svg);
    this.clear();
    this.#world.append(drawing);
    this.#viewport.reset([drawing.width.baseVal.value, drawing.height.baseVal.value]);
  }

  /** Fills the lowest layer of each floor. */
  showArt(paint: (floor: number) => Element[]): void {
    this.#floors.forEach(({ layers }, number) => layers.art.replaceChildren(...paint(number)));
  }

  showBoard(board: Board | null, walk: Walk | null): void {
    this.#world.classList.toggle("has-board", Boolean(board));
    for (const [number, { layers, caption }] of this.#floors) {
      const floor = board?.floors.find((floor) => floor.number === number);
      layers.board.replaceChildren(...(floor ? [sized(parseSvg(floor.svg), floor.size)] : []));
      caption.textContent = this.#floors.size > 1 ? (floor?.name ?? `floor ${number}`) : "";
    }
    const labelCount = this.#world.querySelectorAll(".board text").length;
    this.#world.classList.toggle("sparse", labelCount <= MOST_ENLARGED);
    const entries = board?.legend.map(([svg, meaning]) => make("li", {}, parseSvg(svg), meaning));
    const omissions = board?.omissions.map((text) => make("li", {}, text));
    find(".key", this.#root).replaceChildren(...(entries ?? []), ...(omissions ?? []));
    this.#stepper.show(walk);
  }

  /** Outlines some areas of each floor. */
  highlight(areasOn: (floor: number) => Area[]): void {
    const box = ([x, y, width, height]: Area) => `M${x} ${y}h${width}v${height}h${-width}z`;
    for (const [number, { layers }] of this.#floors) {
      const svg = makeSvg("svg", { viewBox: `0 0 ${this.#size.join(" ")}` });
      svg.append(makeSvg("path", { d: areasOn(number).map(box).join("") }));
      layers.highlight.replaceChildren(sized(svg, this.#size));
    }
  }

  #addFloor(number: number, corner: Point): void {
    const layer = (className: string) => make("div", { className });
    const layers = { art: layer("art"), board: layer("board"), highlight: layer("highlight") };
    const caption = layer("caption");
    const floor = make("div", { className: "floor" }, ...Object.values(layers), caption);
    floor.style.translate = `${corner[0]}px ${corner[1]}px`;
    this.#world.append(sized(floor, this.#size));
    this.#floors.set(number, { corner, layers, caption });
  }

  #pick([x, y]: Point): void {
    for (const [number, { corner }] of this.#floors) {
      const [column, row] = [(x - corner[0]) / CELL, (y - corner[1]) / CELL];
      if (column >= 0 && row >= 0 && column < this.#size[0] && row < this.#size[1]) {
        this.onPick?.(number, [column, row]);
      }
    }
  }

  #moveWalker(cell?: Cell): void {
    const corner = cell && this.#floors.get(cell[0])?.corner;
    this.#walker.hidden = !corner;
    if (!corner) return;
    const [x, y] = [corner[0] + (cell[2] + 0.5) * CELL, corner[1] + (cell[1] + 0.5) * CELL];
    this.#walker.style.translate = `${x}px ${y}px`;
    this.#viewport.reveal([x, y]);
  }
}

/** Gives `element` the size of so many columns and rows. */
function sized<Kind extends HTMLElement | SVGElement>(element: Kind, [columns, rows]: Point): Kind {
  element.style.width = `${columns * CELL}px`;
  element.style.height = `${rows * CELL}px`;
  return element;
}
