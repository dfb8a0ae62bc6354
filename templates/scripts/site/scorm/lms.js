/** The connection to a SCORM 1.2 learning management system (LMS). */

/**
 * @typedef {object} Api
 * @property {(empty: "") => string} LMSInitialize
 * @property {(name: string) => string} LMSGetValue
 * @property {(name: string, value: string) => string} LMSSetValue
 * @property {(empty: "") => string} LMSCommit
 * @property {(empty: "") => string} LMSFinish
 *
 * @typedef {Record<string, string>} Values by SCORM element
 * @typedef {"saved" | "refused" | "offline"} Delivery
 */

const RETRY_MS = 5000;
const PING_TIMEOUT_MS = 8000;

/**
 * @param {Window | null} start
 * @returns {Api | undefined}
 */
function findApi(start) {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      const api = Reflect.get(frame, "API");
      if (api?.LMSInitialize) return api;
    } catch {
      // A frame of another origin cannot be looked into, but the one above it may.
    }
  }
}

/** Begin a session, and return the LMS's API; null when no LMS answers. */
export function initialise() {
  const api = findApi(window) ?? findApi(top?.opener);
  // Some systems answer with booleans where the standard has strings.
  return api && `${api.LMSInitialize("")}` === "true" ? api : null;
}

/** @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":");
}

/** Whether the LMS's server answers at all. `navigator.onLine` is true on a network that leads nowhere. */
function ping() {
  const signal = AbortSignal.timeout(PING_TIMEOUT_MS);
  return fetch(location.href, { method: "HEAD", cache: "no-store", redirect: "manual", signal }).then(
    () => true,
    () => false,
  );
}

/**
 * A valid value that differs as little as it can.
 * @param {[string, string]} element
 */
function altered([name, value]) {
  if (name.startsWith("cmi.core.score.")) return [name, Math.abs(Number(value) - 0.01).toFixed(2)];
  return [name, name === "cmi.core.lesson_status" ? "incomplete" : value.slice(0, -1)];
}

/** One session, which ends when this page is left. */
export class Lms {
  #api;
  #values;
  #onDelivery;
  /** @type {Delivery} */
  delivery = "saved";
  #retry = 0;
  #attempts = 0;

  /**
   * @param {Api} api
   * @param {() => Values | null} values all that the LMS should hold now; null once nothing more may be sent
   * @param {() => void} onDelivery
   */
  constructor(api, values, onDelivery) {
    this.#api = api;
    this.#values = values;
    this.#onDelivery = onDelivery;
    addEventListener("online", () => this.#retryNow());
    addEventListener("beforeunload", (event) => {
      if (this.delivery === "offline") event.preventDefault();
    });
    addEventListener("pagehide", () => {
      // To finish is also to commit the LMS's copy of the record.
      if (!values()) return;
      this.commit();
      api.LMSFinish("");
    });
    // The session has ended for a page that comes back out of the history, so begin another.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  /** @param {string} name */
  get(name) {
    return `${this.#api.LMSGetValue(name) ?? ""}`;
  }

  /** Hand the values over, and return whether the LMS says that it took them all. */
  commit() {
    const values = this.#values();
    if (!values) return false;
    // Moodle sends only what changed since its last commit, even if that one was lost. So change everything.
    if (this.delivery !== "saved") this.#set(Object.fromEntries(Object.entries(values).map(altered)));
    const taken = this.#set(values);
    if (!taken) this.#settle("refused");
    return taken;
  }

  /** Commit, and check that the server was in reach: offline, Moodle still says that a commit succeeded. */
  async deliver() {
    const sendsEverything = this.delivery !== "saved";
    const attempt = ++this.#attempts;
    const taken = this.commit();
    if (!(await ping())) this.#settle("offline");
    else if (taken && sendsEverything && attempt === this.#attempts) this.#settle("saved");
  }

  /** @param {Values} values */
  #set(values) {
    const all = { ...values, "cmi.core.exit": "suspend", "cmi.core.session_time": timespan(performance.now()) };
    const replies = Object.entries(all).map(([name, value]) => this.#api.LMSSetValue(name, value));
    return [...replies, this.#api.LMSCommit("")].every((reply) => `${reply}` === "true");
  }

  /** @param {Delivery} delivery */
  #settle(delivery) {
    this.delivery = delivery;
    this.#onDelivery();
    clearTimeout(this.#retry);
    if (delivery === "offline") this.#retry = setTimeout(() => this.#retryNow(), RETRY_MS);
  }

  async #retryNow() {
    if (this.delivery === "saved") return;
    if (await ping()) this.deliver();
    else this.#settle("offline");
  }
}
