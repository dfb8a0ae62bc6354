// What a plot that shares its figure with others, or with text, has room to show.

const NARROWEST_WITH_TICKS = 280;

/**
 * Ticks earn their room only when the columns mean something.
 * @param {import("explainer/model/trace").Trace} trace
 * @param {HTMLElement} host
 */
export const wantsTicks = (trace, host) => trace.columns.join() !== "x,y" && host.clientWidth >= NARROWEST_WITH_TICKS;
