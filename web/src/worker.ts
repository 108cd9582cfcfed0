// Runs the library, away from the page's thread.

import type { GameFile, Order, Reply } from "./jobs.js";
import load, { Engine } from "./wasm/gaemi_web.js";

let engine: Promise<Engine>;

async function start(module: WebAssembly.Module, files: GameFile[]): Promise<Engine> {
  await load({ module_or_path: module });
  const engine = new Engine();
  for (const { path, content, isLevel } of files) {
    engine.add(path, new Uint8Array(await content.arrayBuffer()), isLevel);
  }
  return engine;
}

async function reply(request: string): Promise<Reply> {
  try {
    return { answer: JSON.parse((await engine).answer(request)) };
  } catch (error) {
    return { failure: String(error) };
  }
}

onmessage = async ({ data: order }: MessageEvent<Order>) => {
  if (typeof order === "string") {
    postMessage(await reply(order));
  } else {
    engine = start(order.module, order.files);
  }
};
