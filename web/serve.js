// Serves web/dist to this computer alone: `node serve.js [PORT]`.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

async function respond(request, response) {
  try {
    // Parsing a path takes out every `..`.
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const content = await readFile(new URL(`dist${path}`, import.meta.url));
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(content);
  } catch {
    response.writeHead(404).end();
  }
}

/** Starts a server, and returns it with its address. Port 0 is any that is free. */
export async function serve(port) {
  const server = createServer(respond);
  await new Promise((resolve, reject) =>
    server.on("error", reject).listen(port, "127.0.0.1", resolve),
  );
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { address } = await serve(Number(process.argv[2] ?? 8000));
  console.log(`The page is at ${address}`);
}
