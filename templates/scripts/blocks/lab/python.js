// The one Python that a page's labs share. It runs in a worker, templates/runtime/worker.js, so it can always be ended.
import { withPlainSpaces } from "explainer/blocks/lab/editor";
import { element } from "explainer/lib/dom";
import { data } from "explainer/lib/page";

/**
 * @typedef {"no_python" | "no_folder" | "no_start" | "crashed" | "stopped"} Failure the key of its string
 * @typedef {{failure?: Failure, paragraphs?: [string, {}][][], arithmetic?: string[]}} Said
 * @typedef {Record<string, any> & Said} Outcome from explainer/labs/session.py
 *
 * @typedef {object} Request
 * @property {Element} lab the lab that asks, and that may stop it
 * @property {Record<string, unknown> & {code: string}} job
 * @property {Float64Array} points
 * @property {() => void} onStart
 * @property {(text: string, cut: boolean) => void} onPrint
 *
 * @typedef {Request & {finish: (outcome: Outcome) => void}} Waiting
 */

// How far the bar has come when the files are in, and when the interpreter has started.
const [FETCHED, STARTED] = [0.5, 0.8];

/** @type {{worker: string, parts: Record<string, string[]>} | null} */
const runtime = data("python");
/** @type {Map<string, Promise<string>>} kept, so that starting again after Stop needs no network */
const pieces = new Map();
/** @type {((progress: number | null, failure?: Failure) => void)[]} */
const listeners = [];
/** @type {Waiting[]} the first is running, once Python is ready */
const queue = [];
/** @type {Worker | undefined} */
let worker;
let ready = false;

export const hasPython = () => runtime !== null;
export const isBusy = () => ready && queue.length > 0;

/** @param {(progress: number | null, failure?: Failure) => void} listener hears from 0 to 1, then null */
export function onLoading(listener) {
  listeners.push(listener);
}

/** @type {(progress: number | null, failure?: Failure) => void} */
function announce(progress, failure) {
  for (const listener of listeners) listener(progress, failure);
}

/**
 * From file://, a script is the only thing that a page may load.
 * @param {string} src
 */
function piece(src) {
  const loading =
    pieces.get(src) ??
    new Promise((resolve, reject) => {
      const script = document.head.appendChild(element("script", { src }));
      script.onload = script.onerror = () => {
        script.remove();
        if ("piece" in script) return resolve(String(script.piece));
        pieces.delete(src);
        reject();
      };
    });
  pieces.set(src, loading);
  return loading;
}

/** Begin to load, unless that has been done. */
export function load() {
  if (worker) return;
  if (!runtime) return end("no_python");
  try {
    worker = new Worker(`data:text/javascript,${encodeURIComponent(runtime.worker)}`, { type: "module" });
  } catch {
    return end("no_start");
  }
  const mine = worker;
  mine.onmessage = ({ data: message }) => worker === mine && hear(message);
  mine.onerror = () => worker === mine && end(ready ? "crashed" : "no_start");
  announce(0);
  const total = Object.values(runtime.parts).flat().length;
  let arrived = 0;
  /** @param {string} src */
  async function counted(src) {
    const text = await piece(src);
    if (worker === mine) announce((FETCHED * ++arrived) / total);
    return text;
  }
  const parts = Object.entries(runtime.parts).map(([part, sources]) => ({ part, texts: sources.map(counted) }));
  const delivered = deliver(parts, mine);
  Promise.all([delivered, ...parts.flatMap(({ texts }) => texts)]).catch(() => worker === mine && end("no_folder"));
}

/**
 * Unpack the parts in the order that they are needed, here, while the worker is busy with those before.
 * @param {{part: string, texts: Promise<string>[]}[]} parts
 * @param {Worker} to
 */
async function deliver(parts, to) {
  for (const { part, texts } of parts) {
    const packed = new ReadableStream({
      async start(stream) {
        for (const text of texts) stream.enqueue(fromBase64(await text));
        stream.close();
      },
    });
    const bytes = new Uint8Array(
      await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
    );
    to.postMessage({ part, bytes }, [bytes.buffer]);
  }
}

/** @param {string} text */
function fromBase64(text) {
  // Ten times as fast, in browsers from 2025 on.
  const native = Reflect.get(Uint8Array, "fromBase64");
  if (native) return native(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** @param {Record<string, any>} message */
function hear({ started, ready: nowReady, printed, cut, outcome, failure }) {
  if (failure) end(ready ? "crashed" : "no_start", failure);
  else if (started) announce(STARTED);
  else if (printed !== undefined) queue[0]?.onPrint(printed, cut);
  else if (nowReady) {
    ready = true;
    announce(null);
    next();
  } else {
    queue.shift()?.finish(outcome);
    // WebAssembly never gives memory back.
    if (outcome.exhausted) restart();
    else next();
  }
}

function next() {
  if (!ready || !queue.length) return;
  const [{ job, points, onStart }] = queue;
  worker?.postMessage({ job: { ...job, code: withPlainSpaces(job.code) }, points });
  onStart();
}

function discard() {
  worker?.terminate();
  [worker, ready] = [undefined, false];
}

function restart() {
  discard();
  load();
}

/**
 * @param {Failure} failure
 * @param {string} [detail]
 */
function end(failure, detail) {
  announce(null, ready ? undefined : failure);
  discard();
  for (const { finish } of queue.splice(0)) finish({ failure, detail });
}

/**
 * @param {Request} request
 * @returns {Promise<Outcome>}
 */
export function run(request) {
  return new Promise((finish) => {
    if (queue.push({ ...request, finish }) === 1) next();
    load();
  });
}

/**
 * End one lab's run. A busy worker cannot be interrupted without shared memory, so another takes its place.
 * @param {Element} lab
 */
export function stop(lab) {
  const place = queue.findIndex((request) => request.lab === lab);
  if (place < 0) return;
  if (ready && place === 0) restart();
  queue.splice(place, 1)[0].finish({ failure: "stopped" });
}
