// Prints what Chrome DevTools' own parser finds in a trace. It is no part of the test suite, since it needs a
// package from npm:
//
//   npm install --prefix /tmp/devtools @paulirish/trace_engine@0.0.72
//   node tests/cli/check_trace.mjs /tmp/devtools trace.json
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [prefix, file] = process.argv.slice(2);
const engine = resolve(prefix, 'node_modules/@paulirish/trace_engine/analyze-trace.mjs');
const { analyzeTrace } = await import(pathToFileURL(engine));
const { data } = (await analyzeTrace(file)).parsedTrace;

const tally = names => names.reduce((counts, name) => ({ ...counts, [name]: (counts[name] ?? 0) + 1 }), {});
const threads = [...data.Renderer.processes.values()].filter(p => p.isOnMainFrame).flatMap(p => [...p.threads.values()]);
const main = threads.find(thread => thread.name === 'CrRendererMain');
const initiator = event => data.Initiators.eventToInitiator.get(event);
const { frames } = data.Frames;

console.log({
  main: tally(main.entries.map(event => event.name)),
  arrows: tally(main.entries.filter(initiator).map(event => `${initiator(event).name} > ${event.name}`)),
  frames: tally(frames.map(f => (f.isPartial ? 'partial' : f.dropped ? 'dropped' : f.idle ? 'idle' : 'drawn'))),
  warnings: Object.fromEntries([...data.Warnings.perWarning].map(([kind, events]) => [kind, events.length])),
  marks: tally(data.UserTimings.performanceMarks.map(event => event.name)),
  measures: tally(data.UserTimings.performanceMeasures.map(event => event.name)),
  tracks: tally(
    data.ExtensionTraceData.extensionTrackData.flatMap(group => Object.values(group.entriesByTrack).flat()).map(e => e.name),
  ),
});
