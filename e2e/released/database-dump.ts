/** A database as JSON, and back. Both functions run in a page, so they use nothing from outside. */

export async function dumpDatabase() {
  const resultOf = (request: IDBRequest) =>
    new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
  async function plain(value) {
    if (value instanceof Blob) return { type: value.type, base64: (await value.bytes()).toBase64() };
    if (value instanceof ArrayBuffer) return { base64: new Uint8Array(value).toBase64() };
    if (Array.isArray(value)) return Promise.all(value.map(plain));
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(
      await Promise.all(Object.entries(value).map(async ([key, part]) => [key, await plain(part)])),
    );
  }
  const database: IDBDatabase = await resultOf(indexedDB.open('stillpage'));
  const stores = {};
  for (const name of database.objectStoreNames) {
    const store = database.transaction(name).objectStore(name);
    const indexes = Array.from(store.indexNames, (index) => {
      const { keyPath, multiEntry } = store.index(index);
      return { name: index, keyPath, multiEntry };
    });
    const [keys, stored] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    const values = await Promise.all(stored.map(plain));
    stores[name] = { keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, keys, values };
  }
  database.close();
  return { version: database.version, stores };
}

/** Replaces the database. The connection that it gives holds off any upgrade until it is closed. */
export async function loadDatabase({ version, stores }: { version: number; stores: Record<string, any> }) {
  function stored(value) {
    if (Array.isArray(value)) return value.map(stored);
    if (typeof value !== 'object' || value === null) return value;
    if (value.base64 === undefined)
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, stored(part)]));
    const bytes = Uint8Array.fromBase64(value.base64);
    return value.type === undefined ? bytes.buffer : new Blob([bytes], { type: value.type });
  }
  indexedDB.deleteDatabase('stillpage');
  const request = indexedDB.open('stillpage', version);
  request.onupgradeneeded = () => {
    for (const [name, { keyPath, autoIncrement, indexes, keys, values }] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, { multiEntry: index.multiEntry });
      for (const [place, value] of values.entries())
        store.put(stored(value), keyPath === null ? keys[place] : undefined);
    }
  };
  return new Promise<IDBDatabase>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
