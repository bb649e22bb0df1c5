// An analysis as JSON: its settings and the fingerprints of its inputs, and none of their values.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import type { Analysis } from '../analysis/analysis.ts';
import { parseSettings, type Settings } from '../analysis/settings.ts';
import type { Finding } from '../base/finding.ts';
import { keep } from '../base/memo.ts';
import { inFile, ProblemError } from '../base/problem.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { listed, quoted } from '../base/text.ts';
import { VERSION } from '../base/version.ts';
import { blobChunks } from '../files/bytes/chunks.ts';
import { baseName, type InputFile, inputFile, ROLES } from '../files/input.ts';
import { differences, type Outcome, outcomeOf, outcomeSchema, settledSettings } from './decisions.ts';
import { FORMAT_VERSION, MENDED, migrated } from './migrations.ts';

const FORMAT = 'foldrank-analysis';

const inputSchema = z.object({
  name: z.string(),
  role: z.optional(z.enum(ROLES)),
  bytes: z.number(),
  sha256: z.string(),
  /** The text of a pasted truth list, which exists in no file. */
  text: z.optional(z.string()),
  replaced: z.optional(z.array(z.string())),
  study: z.optional(z.string()),
});

const savedSchema = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  foldrank: z.string(),
  inputs: z.array(inputSchema),
  methods: z.array(z.string()),
  settings: z.unknown(),
  outcome: outcomeSchema,
  /** Of the added studies that had one. */
  otherOutcomes: z.optional(z.array(z.object({ name: z.string(), outcome: outcomeSchema }))),
});

type SavedInput = z.output<typeof inputSchema>;
export type SavedAnalysis = z.output<typeof savedSchema> & { settings: Settings };

/** Streams, unlike a browser's own digest, so a large file is never held whole. */
async function digest({ name, blob, readRange, newHash = sha256.create }: InputFile, task: Task): Promise<string> {
  const hash = newHash();
  let done = 0;
  for await (const chunk of blobChunks(blob, undefined, { readRange, isFleeting: true })) {
    hash.update(chunk);
    done += chunk.length;
    await checkpoint(task, `Fingerprinting ${name}`, done / blob.size);
  }
  return bytesToHex(hash.digest());
}

const fingerprint = (file: InputFile, task: Task): Promise<string> =>
  keep(file.blob, ['fingerprint'], task, (bound) => digest(file, bound));

export async function describeInputs(files: readonly InputFile[], task: Task = {}): Promise<SavedInput[]> {
  const inputs: SavedInput[] = [];
  for (const file of files) {
    const { name, role, blob, pasted, replaced, study } = file;
    const text = pasted ? await blob.text() : undefined;
    inputs.push({
      name,
      role,
      bytes: blob.size,
      sha256: await inFile(name, () => fingerprint(file, task)),
      text,
      replaced,
      study,
    });
  }
  return inputs;
}

/** `methods` are the ones to print on a replay; the first orders the table. */
export async function saveAnalysis(
  analysis: Analysis,
  files: readonly InputFile[],
  methods: readonly string[],
  task: Task = {},
): Promise<string> {
  const saved: SavedAnalysis = {
    format: FORMAT,
    version: FORMAT_VERSION,
    foldrank: VERSION,
    inputs: await describeInputs(files, task),
    methods: [...methods],
    settings: settledSettings(analysis, methods[0]),
    outcome: outcomeOf(analysis),
    otherOutcomes: analysis.others.flatMap(({ name, opened }) =>
      opened?.analysis ? { name, outcome: outcomeOf(opened.analysis) } : [],
    ),
  };
  return `${JSON.stringify(saved, null, 2)}\n`;
}

function parseSaved(text: string): SavedAnalysis {
  let json: { version?: unknown };
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new ProblemError({ cause: `The saved analysis is damaged: ${(error as Error).message}.` });
  }
  if (typeof json.version === 'number' && json.version > FORMAT_VERSION) {
    throw new ProblemError({
      cause: 'This analysis was saved by a newer foldrank.',
      remedy: 'Open it with that version.',
    });
  }
  const { data, error } = savedSchema.safeParse(json);
  if (!data) {
    const fields = error.issues.map((issue) => quoted(issue.path.join('.')));
    throw new ProblemError({ cause: `The saved analysis is damaged: see ${listed(fields)}.` });
  }
  return { ...data, settings: parseSettings(migrated(data.settings, data.version)) };
}

/** The saved analysis in this file, or undefined if it is some other kind of file. */
export async function readSavedAnalysis({ name, blob }: InputFile): Promise<SavedAnalysis | undefined> {
  const head = await blob.slice(0, 1 << 16).text();
  if (!/^\s*\{/.test(head) || !head.includes(`"${FORMAT}"`)) return undefined;
  return inFile(name, async () => parseSaved(await blob.text()));
}

/**
 * Finds each of the analysis's inputs among `offered` by content, and gives it back its saved name and
 * role. Refuses, saying which differ, unless all are there.
 */
export async function matchInputs(
  saved: SavedAnalysis,
  offered: readonly InputFile[],
  task: Task = {},
): Promise<{ files: InputFile[]; notices: Finding[] }> {
  const sizes = new Set(saved.inputs.map((input) => input.bytes));
  const byContent = new Map<string, InputFile>();
  for (const file of offered) if (sizes.has(file.blob.size)) byContent.set(await fingerprint(file, task), file);

  const files: InputFile[] = [];
  const faults: string[] = [];
  for (const { name, role, sha256: wanted, text, replaced, study } of saved.inputs) {
    const found = text === undefined ? byContent.get(wanted) : inputFile(name, new Blob([text]));
    const hasNamesake = offered.some((file) => baseName(file.name) === baseName(name));
    if (found)
      files.push({
        ...inputFile(name, found.blob, role),
        readRange: found.readRange,
        pasted: text !== undefined,
        replaced,
        study,
      });
    else faults.push(`${quoted(name)} ${hasNamesake ? 'has other contents' : 'is missing'}`);
  }
  if (faults.length > 0) {
    throw new ProblemError({
      cause: `The inputs differ from those of the saved analysis: ${listed(faults, 12)}.`,
      remedy: 'Give it together with the very files that it was made from.',
    });
  }
  const text = `The analysis was saved by foldrank ${saved.foldrank}, and this is ${VERSION}.`;
  const notices: Finding[] = saved.foldrank === VERSION ? [] : [{ level: 'info', text }];
  return { files, notices };
}

/** What has been mended in one study since it was saved, and the parts of its outcome that differ for no such reason. */
function changesIn({ version, methods }: SavedAnalysis, outcome: Outcome, analysis: Analysis) {
  const moved = differences(outcome, outcomeOf(analysis));
  const mended = MENDED.filter(
    ({ format, applies, explains }) =>
      version < format && explains?.some((part) => moved.includes(part)) !== false && applies(analysis, methods),
  );
  const excused = mended.flatMap(({ movesResults, explains = [] }) =>
    movesResults ? ['features', 'fold changes'] : explains,
  );
  return { told: mended.map(({ text }) => text), changed: moved.filter((part) => !excused.includes(part)) };
}

/**
 * Throws unless `analysis`, opened from the saved one's inputs and settings, is the study that was saved. Says what
 * has changed in it because a fault has since been mended or a method revised.
 */
export function requireAsSaved(saved: SavedAnalysis, analysis: Analysis): Finding[] {
  const { told, changed } = changesIn(saved, saved.outcome, analysis);
  for (const { name, outcome } of saved.otherOutcomes ?? []) {
    const other = analysis.others.find((each) => each.name === name)?.opened?.analysis;
    const own = other && changesIn(saved, outcome, other);
    if (!own || own.changed.length > 0) changed.push(`results of ${name}`);
    else told.push(...own.told.filter((text) => !told.includes(text)).map((text) => `${name}: ${text}`));
  }
  if (changed.length === 0) return told.map((text) => ({ kind: 'mended', level: 'warning', text }));
  throw new ProblemError({
    cause: `The ${listed(changed)} differ from those of the saved analysis.`,
    remedy: `If its settings were not edited, open it with foldrank ${saved.foldrank}, which saved it.`,
  });
}
