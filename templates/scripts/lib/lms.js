/** The connection to a SCORM 1.2 learning management system. */

/**
 * @typedef {object} Api
 * @property {(empty: "") => string} LMSInitialize
 * @property {(name: string) => string} LMSGetValue
 * @property {(name: string, value: string) => string} LMSSetValue
 * @property {(empty: "") => string} LMSCommit
 * @property {(empty: "") => string} LMSFinish
 *
 * @typedef {object} Lms
 * @property {(name: string) => string} get
 * @property {(values: Record<string, string>) => boolean} send false when the LMS did not take them all
 */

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

/** @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":");
}

/**
 * Begin a session that ends when this page is left.
 * @returns {Lms | null} null when no LMS answers
 */
export function connect() {
  const api = findApi(window) ?? findApi(top?.opener);
  // Some systems answer with booleans where the standard has strings.
  if (!api || `${api.LMSInitialize("")}` !== "true") return null;

  /** @type {Lms["send"]} */
  const send = (values) => {
    const all = { ...values, "cmi.core.exit": "suspend", "cmi.core.session_time": timespan(performance.now()) };
    const replies = Object.entries(all).map(([name, value]) => api.LMSSetValue(name, value));
    return [...replies, api.LMSCommit("")].every((reply) => `${reply}` === "true");
  };
  addEventListener("pagehide", () => {
    send({});
    api.LMSFinish("");
  });
  // The session has ended for a page that comes back out of the history, so begin another.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  return { get: (name) => `${api.LMSGetValue(name) ?? ""}`, send };
}
