// Keeps the work across a reload, in the browser's own database.

import { find } from "./dom.js";

const TABLE = "work";

function done<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let database: Promise<IDBDatabase> | undefined;

async function table(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const opening = indexedDB.open("gaemi", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    database = done(opening);
  }
  return (await database).transaction(TABLE, mode).objectStore(TABLE);
}

function warn(): undefined {
  find("#not-kept").hidden = false;
}

export function recall<Value>(key: string): Promise<Value | undefined> {
  return table("readonly")
    .then((work) => done(work.get(key)))
    .catch(warn);
}

export function keep(key: string, value: unknown): void {
  table("readwrite")
    .then((work) => {
      work.put(value, key);
      work.transaction.onabort = warn;
      work.transaction.commit();
    })
    .catch(warn);
}
