// How signatures hold up in other cohorts, and whether cross-validation is honest about noise:
// `node bench/signature.ts cohorts|shuffled DATA [MODEL]`, where DATA holds a folder for each cohort.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { mean, range, shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { predict } from '../web/engine/analysis/predict.ts';
import { Session } from '../web/engine/analysis/session.ts';
import type { PartialSettings } from '../web/engine/analysis/settings.ts';
import { signatureOf } from '../web/engine/analysis/signature.ts';
import { inputFile } from '../web/engine/files/input.ts';
import { MODEL_IDS } from '../web/engine/signature/settings.ts';
import { openCore } from '../web/node/core.ts';

const [part, data = '', name] = process.argv.slice(2);
const signature = { model: MODEL_IDS.find((id) => id === name) };
const core = await openCore();

const TIMED = { time: 'time', event: 'event' };
const GROUPED = { group: 'er' };
const PAIRS = [
  ['breast_vdx', 'breast_nki', TIMED],
  ['breast_nki', 'breast_vdx', TIMED],
  ['breast_vdx', 'breast_duke', TIMED],
  ['dlbcl_chop', 'dlbcl_rchop', TIMED],
  ['lung_michigan', 'lung_harvard', TIMED],
  ['lung_harvard', 'lung_michigan', TIMED],
  ['lung_harvard', 'lung_stanford', TIMED],
  ['ovarian_GSE51088', 'ovarian_GSE19829', TIMED],
  ['ovarian_GSE51088', 'ovarian_GSE8842', TIMED],
  ['breast_vdx', 'breast_nki', GROUPED],
  ['breast_vdx', 'breast_expo', GROUPED],
] as const;
const SHUFFLES = 100;

const linesOf = (bytes: Buffer): string[] => bytes.toString().trimEnd().split('\n');
const matrixOf = (cohort: string): string[] => linesOf(gunzipSync(readFileSync(join(data, cohort, 'matrix.tsv.gz'))));
const sheetOf = (cohort: string): string[] => linesOf(readFileSync(join(data, cohort, 'samples.tsv')));
const idOf = (line: string): string => line.slice(0, line.indexOf('\t'));
const fileOf = (name: string, lines: string[]) => inputFile(name, new Blob([lines.join('\n')]));

const settingsFor = (comparison: PartialSettings['comparison']): PartialSettings => ({
  comparison,
  signature,
});

/** Each signature is built on the genes that both cohorts have, and applied with each standardised. */
async function cohorts(): Promise<void> {
  const timed: number[] = [];
  for (const [from, to, comparison] of PAIRS) {
    const filesOf = (cohort: string, other: string) => {
      const shared = new Set(matrixOf(other).map(idOf));
      const lines = matrixOf(cohort).filter((line, i) => i === 0 || shared.has(idOf(line)));
      return [fileOf('matrix.tsv', lines), fileOf('samples.tsv', sheetOf(cohort))];
    };
    const session = new Session(core);
    const { locked } = await signatureOf(await session.analyse(filesOf(from, to), settingsFor(comparison)));
    const opened = await session.open(filesOf(to, from), settingsFor(comparison));
    const { validation } = await predict(core, opened, locked, { standardise: true });
    const value = validation?.discrimination.value ?? Number.NaN;
    if (comparison === TIMED) timed.push(value);
    const cells = [locked.features.length, locked.tested.value.toFixed(3), value.toFixed(3)];
    console.log([`${from} → ${to}`, comparison === TIMED ? 'C' : 'AUC', ...cells].join('\t'));
    session.delete();
  }
  console.log(`Mean C\t${mean(timed)?.toFixed(3)}`);
}

async function shuffled(): Promise<void> {
  const matrix = fileOf('matrix.tsv', matrixOf('breast_vdx'));
  const [header = '', ...rows] = sheetOf('breast_vdx');
  const shuffle = shuffler(randomLcg(1));
  const session = new Session(core);
  for (const comparison of [TIMED, GROUPED]) {
    const found = [];
    for (const _ of range(SHUFFLES)) {
      const names = shuffle(rows.map(idOf));
      const sheet = fileOf('samples.tsv', [header, ...rows.map((row, i) => names[i] + row.slice(idOf(row).length))]);
      found.push((await signatureOf(await session.analyse([matrix, sheet], settingsFor(comparison)))).locked.tested);
    }
    const covered = mean(found, ({ low, high }) => Number(low <= 0.5 && high >= 0.5));
    console.log(
      `${comparison === TIMED ? 'C' : 'AUC'}\tmean ${mean(found, ({ value }) => value)?.toFixed(3)}\tcovered ${covered}`,
    );
  }
}

await (part === 'shuffled' ? shuffled : cohorts)();
