// Prints what DevTools' own engine finds in a trace. Arguments: the folder with node_modules, and the trace.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';

const [installed, file] = process.argv.slice(2);
const { analyzeEvents } = await import(pathToFileURL(`${installed}/node_modules/@paulirish/trace_engine/analyze-trace.mjs`));
const { parsedTrace } = await analyzeEvents(JSON.parse(fs.readFileSync(file)).traceEvents);
const data = parsedTrace.data ?? parsedTrace;
const slowest = data.UserInteractions.longestInteractionEvent;
console.log(JSON.stringify({
  generic: data.Meta.traceIsGeneric,
  threads: [...data.Renderer.processes.values()].flatMap((process) => [...process.threads.values()].map((thread) => thread.name)),
  warnings: [...data.Warnings.perWarning.keys()].sort(),
  phases: [slowest.inputDelay, slowest.mainThreadHandling, slowest.presentationDelay].map((micros) => Math.round(micros / 1000)),
  measures: data.UserTimings.performanceMeasures.map((measure) => measure.name),
  screenshots: (data.Screenshots.legacySyntheticScreenshots ?? data.Screenshots.screenshots).length,
}));
