// Paints a level as its editor shows it: with its own tiles where their images are there, and
// otherwise in a colour for each kind of thing.

import { make, makeSvg } from "./dom.js";
import type { Area, GameFile, Look, Mark, Name, Sketch } from "./jobs.js";

/** All canvases together have at most so many pixels, and none has a longer side. */
const MOST_PIXELS = 1 << 23;
const MOST_SIDE = 8192;
const PIXELS_PER_CELL = 32;
const PIXELS_PER_PLAIN_CELL = 4;
/** A smaller symbol could not be read, and is left out. */
const LEAST_LETTER = 8;
/** More objects than this on one floor get no labels. */
const MOST_LABELS = 1000;
const GOLDEN_ANGLE = 137.5;

export interface Images {
  found: Map<string, ImageBitmap>;
  /** The names of the files that are not there, or are no images. */
  missing: string[];
}

export async function loadImages(sketch: Sketch, files: GameFile[]): Promise<Images> {
  const images: Images = { found: new Map(), missing: [] };
  for (const path of new Set(sketch.looks.flatMap((look) => look.picture?.image ?? []))) {
    const parts: string[] = [];
    for (const part of path.split("/")) {
      if (part === "..") parts.pop();
      else if (part !== ".") parts.push(part);
    }
    const name = parts.at(-1) ?? path;
    // A file that was dropped by itself has lost its folder.
    const at = (wanted: string) => files.find((file) => file.path === wanted);
    const file = at(parts.join("/")) ?? at(name);
    const image = file && (await createImageBitmap(file.content).catch(() => undefined));
    if (image) images.found.set(path, image);
    else images.missing.push(name);
  }
  return images;
}

export class Art {
  constructor(
    private sketch: Sketch,
    private names: Name[],
    private images: Images,
  ) {}

  paint(floor: number): Element[] {
    const marks = this.sketch.marks.filter((mark) => mark[1] === floor);
    return [this.#tiles(marks), this.#objects(marks.filter(([, , , outline]) => outline.length))];
  }

  #tiles(marks: Mark[]): HTMLCanvasElement {
    const [floors, rows, columns] = this.sketch.shape;
    const fitting = Math.sqrt(MOST_PIXELS / (floors * rows * columns));
    const hasDetail = this.images.found.size > 0 || this.names[0]?.group === "symbol";
    const wanted = hasDetail ? PIXELS_PER_CELL : PIXELS_PER_PLAIN_CELL;
    const most = Math.min(wanted, fitting, MOST_SIDE / Math.max(rows, columns));
    // Tiles are mostly a power of two wide, and then keep even pixels.
    const scale = 2 ** Math.floor(Math.log2(most));
    const [width, height] = [Math.ceil(columns * scale), Math.ceil(rows * scale)];
    const canvas = make("canvas", {
      width,
      height,
      className: this.images.found.size ? "" : "plain",
    });
    const pen = canvas.getContext("2d");
    if (!pen) return canvas;
    pen.imageSmoothingEnabled = false;
    pen.font = `bold ${0.7 * scale}px ui-monospace, monospace`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const [index, , area, outline] of marks) {
      const look = this.sketch.looks[index];
      const place = area.map((cells) => cells * scale) as Area;
      if (look && !this.#paintPicture(pen, look, place) && outline.length === 0) {
        this.#paintPlain(pen, look, place);
      }
    }
    return canvas;
  }

  /** Returns false if `look` has no picture, or its image is missing. */
  #paintPicture(pen: CanvasRenderingContext2D, look: Look, [x, y, width, height]: Area): boolean {
    const image = look.picture && this.images.found.get(look.picture.image);
    if (!look.picture || !image) return false;
    pen.setTransform(width, 0, 0, height, x + width / 2, y + height / 2);
    pen.transform(...look.turn, 0, 0);
    pen.drawImage(image, ...look.picture.area, -0.5, -0.5, 1, 1);
    pen.resetTransform();
    return true;
  }

  #paintPlain(pen: CanvasRenderingContext2D, look: Look, [x, y, width, height]: Area): void {
    const name = this.#nameOf(look);
    if (!name) return;
    // Over pictures, it is most likely a layer of collisions.
    const opacity = this.images.found.size > 0 ? 0.2 : 0.8;
    // Kinds differ in lightness too, since the colours are taken out under a board.
    const lightness = 0.62 + (0.33 * hueOf(look)) / 360;
    pen.fillStyle = `oklch(${lightness} 0.07 ${hueOf(look)} / ${opacity})`;
    pen.fillRect(x, y, width, height);
    if (name.group === "symbol" && height >= LEAST_LETTER) {
      pen.fillStyle = "#1b1f27";
      pen.fillText(name.label, x + width / 2, y + height / 2);
    }
  }

  #objects(marks: Mark[]): SVGElement {
    const [, rows, columns] = this.sketch.shape;
    const svg = makeSvg("svg", { viewBox: `0 0 ${columns} ${rows}` });
    for (const [index, , [x, y, width, height], outline] of marks) {
      const look = this.sketch.looks[index];
      if (!look) continue;
      const stroke = `oklch(0.45 0.14 ${hueOf(look)})`;
      const isPoint = width === 0 && height === 0;
      svg.append(
        isPoint
          ? makeSvg("circle", { cx: x, cy: y, r: 0.2, stroke })
          : makeSvg("polyline", { points: outline.join(" "), stroke }),
      );
      const name = this.#nameOf(look);
      if ((name?.group === "class" || name?.group === "name") && marks.length <= MOST_LABELS) {
        // A font cannot be a fraction of a pixel high, so the label is scaled down.
        const transform = `translate(${x + width / 2} ${y - (isPoint ? 0.3 : 0.1)}) scale(0.03)`;
        const label = makeSvg("text", { transform, fill: stroke });
        label.textContent = name.label;
        svg.append(label);
      }
    }
    return svg;
  }

  #nameOf(look: Look): Name | undefined {
    return this.names[look.names[0] ?? -1];
  }
}

function hueOf(look: Look): number {
  return ((look.names[0] ?? 0) * GOLDEN_ANGLE + 80) % 360;
}
