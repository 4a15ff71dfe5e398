// Addresses on this site, and calls to its JSON API.

export class ApiError extends Error {}

/** An array repeats its parameter; null and "" leave it out. */
export function queryString(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values]
      .flat()
      .filter((value) => value != null && value !== "")
      .map((value) => [name, value]),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export const address = (path, parameters = {}) =>
  document.body.dataset.root + path + queryString(parameters);

export const pageOf = (kind, key) => address(`/explore/${kind}/${encodeURIComponent(key)}`);

export async function send(url, options) {
  try {
    return await fetch(url, options);
  } catch {
    throw new ApiError("The server can't be reached.");
  }
}

export async function call(path, parameters, options) {
  const response = await send(address(path, parameters), options);
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  throw new ApiError(reply?.message ?? `The server's reply can't be read (${response.status}).`);
}

export const get = (path, parameters, signal) => call(path, parameters, { signal });

const asked = new Map();

/** For replies that several parts of a page need. A failure is not kept. */
export function getOnce(path, parameters = {}) {
  const url = address(path, parameters);
  if (!asked.has(url)) {
    asked.set(url, get(path, parameters));
    asked.get(url).catch(() => asked.delete(url));
  }
  return asked.get(url);
}
