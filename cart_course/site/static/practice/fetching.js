// Fetch Python's files and, if one does not come, say whose fault that is.

const NO_CONNECTION = "Check your connection, and try again.";
const FORBIDDEN = "The server's security policy forbids WebAssembly.";
const TELL = "Tell whoever runs this site.";

/** Its message is for the learner. JupyterLite shows only 140 characters of a notice. */
export class LoadingFault extends Error {}

/** @param {URL} address */
const nameOf = (address) => address.pathname.split("/").pop();

// loading.js and JupyterLite's kernel put their own `fetch` in this one's place.
export const plainFetch = fetch.bind(globalThis);

/** @param {URL} address */
export const cutOff = (address) =>
  new LoadingFault(`${nameOf(address)} did not arrive. ${NO_CONNECTION}`);

/** @param {URL} address */
export const damaged = (address) =>
  new LoadingFault(`${nameOf(address)} arrived damaged. Sign in to your network, or try again.`);

/**
 * @param {URL} address
 * @param {RequestInit} options
 */
export async function get(address, options) {
  const response = await plainFetch(address, options).catch(() => {
    throw cutOff(address);
  });
  if (response.ok) return response;
  throw new LoadingFault(`The server gave error ${response.status} for ${nameOf(address)}. ${TELL}`);
}

/**
 * Words for any error that kept Python from starting.
 * @param {unknown} error
 */
export function causeOf(error) {
  if (error instanceof LoadingFault) return error.message;
  if (/Content.Security.Policy|\bCSP\b/i.test(String(error))) return `${FORBIDDEN} ${TELL}`;
  const report = error ? ` It said: ${String(error).slice(0, 200)}` : "";
  return `This browser would not start it. Try another, or a newer one.${report}`;
}

/** @param {URL} address */
async function checkScript(address) {
  const { headers } = await get(address, { cache: "reload" });
  const type = headers.get("Content-Type")?.split(";")[0] ?? "no type";
  if (type === "text/html") throw damaged(address); // such as a page to sign in on
  if (!/(java|ecma)script/.test(type)) {
    throw new LoadingFault(`The server sends ${nameOf(address)} as ${type}, not JavaScript. ${TELL}`);
  }
}

/**
 * A browser does not say why a module failed to load, so ask for each one again.
 * @param {URL[]} scripts
 * @param {unknown} error What the browser did say
 */
export const faultOfScripts = (scripts, error) =>
  Promise.all(scripts.map(checkScript)).then(() => causeOf(error), causeOf);
