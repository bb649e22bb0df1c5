// The cohort of fixtures/survival, and cohorts simulated straight on the core.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

export const cohort = JSON.parse(
  gunzipSync(readFileSync(new URL('../fixtures/survival/expected.json.gz', import.meta.url))).toString(),
);

export const doubles = (values) => Float64Array.from(values, (value) => value ?? Number.NaN);
export const upTo = (count) => Uint32Array.from({ length: count }, (_, i) => i);
export const followUp = ({ time, event }) => ({ time: doubles(time), event: Uint8Array.from(event) });

export function factorOf(name, labels) {
  const levels = [...new Set(labels)].sort();
  return { name, levels: levels.map(String), codes: Int32Array.from(labels, (label) => levels.indexOf(label)) };
}

export const outcomeOf = (event, time, patient) => ({
  event: Uint8Array.from(event),
  time: time && doubles(time),
  patient: patient ? Uint32Array.from(patient) : upTo(event.length),
});
