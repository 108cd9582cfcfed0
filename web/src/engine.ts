// Asks a worker, one request at a time. A search is stopped by ending its worker.

import type { GameFile, Jobs, Reply } from "./jobs.js";

/** A request that is no longer wanted may take so many more milliseconds. A new worker costs as much. */
const GRACE = 40;

const module = fetch(new URL("wasm/gaemi_web_bg.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** The request was stopped, or a later one has taken its place. */
export class Stopped extends Error {}

export class Engine {
  #files: GameFile[] = [];
  #worker?: Worker;
  #running?: { reply: Promise<Reply | null>; abandon: () => void };
  #latest = 0;

  setFiles(files: GameFile[]): void {
    this.#files = files;
    this.stop();
  }

  stop(): void {
    this.#latest++;
    this.#endWorker();
  }

  /** Throws `Stopped` if it is stopped, or asked again, before the answer is there. */
  async ask<Job extends keyof Jobs>(job: Job, request: Jobs[Job][0]): Promise<Jobs[Job][1]> {
    const ticket = ++this.#latest;
    const compiled = await module;
    if (this.#running) {
      await Promise.race([this.#running.reply, new Promise((wake) => setTimeout(wake, GRACE))]);
    }
    if (ticket !== this.#latest) throw new Stopped();
    if (this.#running) this.#endWorker();

    const reply = await this.#send(compiled, JSON.stringify({ job, ...request }));
    if (reply && "failure" in reply) {
      this.#endWorker();
      throw new Error(reply.failure);
    }
    if (!reply || ticket !== this.#latest) throw new Stopped();
    return reply.answer as Jobs[Job][1];
  }

  /** Returns the reply, or null if the worker is ended first. */
  #send(module: WebAssembly.Module, request: string): Promise<Reply | null> {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.#worker.postMessage({ module, files: this.#files });
    }
    const worker = this.#worker;
    let abandon = () => {};
    const reply = new Promise<Reply | null>((resolve) => {
      const finish = (reply: Reply | null) => {
        this.#running = undefined;
        resolve(reply);
      };
      abandon = () => finish(null);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => finish(data);
      worker.onerror = () => finish({ failure: "the worker could not be started" });
    });
    this.#running = { reply, abandon };
    worker.postMessage(request);
    return reply;
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#running?.abandon();
  }
}
