// Decides whether a small plot, such as one in a comparison or a story, has room for ticks.

const NARROWEST_WITH_TICKS = 280;
const LOWEST_WITH_TICKS = 220;

/**
 * Ticks take room from the points, so they are shown only in a large enough plot whose columns have real names.
 * @param {import("explainer/model/trace").Trace} trace
 * @param {HTMLElement} host
 */
export const wantsTicks = (trace, host) =>
  trace.columns.join() !== "x,y" && host.clientWidth >= NARROWEST_WITH_TICKS && host.clientHeight >= LOWEST_WITH_TICKS;
