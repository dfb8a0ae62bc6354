// A Trace of a run that the playground worked out, with what the build would have added to it.
import { caption, stepName } from "explainer/model/captions";
import { groupHues } from "explainer/model/groups";
import { Trace } from "explainer/model/trace";

/** @param {Record<string, any>} json a run of Lloyd's loop, in the public format */
export function traceFromJson(json) {
  let round = 0;
  const steps = json.steps.map((/** @type {Record<string, any>} */ step) => {
    if (step.phase === "assign") round += 1;
    return {
      round,
      switched: step.changed?.length ?? 0,
      measures: { inertia: step.inertia },
      sizes: [],
      inertias: [],
      marks: {},
      ...step,
    };
  });
  const trace = new Trace({ ...json, steps, n: json.points.length, painters: ["lloyd"] }, () => {
    const points = new Float64Array(trace.n * trace.d);
    for (let row = 0; row < trace.n; row++) points.set(json.points[row], row * trace.d);
    return { points, values: json.scaling ? points.map((value, i) => trace.toDataUnits(value, i % trace.d)) : points };
  });
  trace.captions = trace.steps.map((_, index) => caption(trace, index));
  trace.stepNames = trace.steps.map((_, index) => stepName(trace, index));
  trace.groupHues = groupHues(trace);
  return trace;
}
