// Studies that share samples do not replicate each other.
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { keep, keyOf } from '../base/memo.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { counted, listed } from '../base/text.ts';
import { type Answers, inBoth } from './align.ts';

/** Unlike "S1", these name one sample in all the world: GEO's, SRA's, ENA's, DDBJ's and TCGA's. */
const ACCESSION = /^(GSM\d+|[SED]R[RXS]\d{6,}|TCGA-\w\w-\w{4}-\d\d)/i;

const accessionOf = (sample: string): string | undefined => ACCESSION.exec(sample)?.[0].toUpperCase();

function namesInModel({ analysis }: Answers): string[] {
  const { dataset, comparison } = analysis;
  return dataset.samples.filter((_, sample) => comparison.takesPart[sample]);
}

/** The later study's names for the samples that the earlier one has too. */
function sharedBy(core: Core, earlier: Answers, later: Answers, task: Task): Promise<string[]> {
  const { model, description } = later.analysis;
  const genes = inBoth(earlier.rows, later.rows);
  return keep(model, [`shared with ${earlier.name}`, keyOf(earlier.analysis.model), genes.first.length], task, () => {
    const known = new Set(namesInModel(earlier).map(accessionOf));
    const byName = namesInModel(later).filter((name) => accessionOf(name) && known.has(accessionOf(name)));
    const { second } = core.sharedSamples(earlier.analysis.model, model, genes);
    return [...new Set([...byName, ...Array.from(second, (column) => description.samples[column] ?? '')])];
  });
}

/** The correlation that sharing gives two studies' statistics is about this share. A stray duplicate gives next to none. */
const isSlight = (earlier: Answers, later: Answers, shared: string[]): boolean =>
  shared.length <= 0.05 * Math.sqrt(namesInModel(earlier).length * namesInModel(later).length);

const isMain = ({ analysis }: Answers): boolean => analysis.others.length > 0;

function sharingNotice(earlier: Answers, later: Answers, shared: string[], place: number): Finding {
  const { excluded } = later.analysis.settings.preparation;
  const leftOut = shared.map((sample) => ({ sample, reason: `also in ${earlier.name}` }));
  const remedy = {
    label: `Leave them out of ${later.name}`,
    set: { [`replication.studies.${place}.settings.preparation.excluded` as const]: [...excluded, ...leftOut] },
  };
  const asFrozen = { label: 'They are the same specimens, frozen', set: { 'replication.frozen': later.name } };
  const outcome = isSlight(earlier, later, shared)
    ? 'A shared sample is no replication, but these are too few to matter.'
    : 'That is no replication, so it does not count towards the replicated FDR, and the pooled intervals are too narrow.';
  return {
    level: 'warning',
    kind: 'shared samples',
    facts: { studies: [earlier.name, later.name], samples: shared },
    text: `${later.name} shares ${counted(shared.length, 'sample')} with ${earlier.name} (${listed(shared, 4)}). ${outcome}`,
    remedies: namesInModel(later).length - shared.length >= 4 ? [remedy] : isMain(earlier) ? [asFrozen] : [],
  };
}

/** The studies that share next to no sample with one before them. `added` names the added studies as the settings list them. */
export async function independentOf(core: Core, studies: Answers[], added: string[], task: Task) {
  const [independent, notices]: [Answers[], Finding[]] = [[], []];
  for (const [done, later] of studies.entries()) {
    let counts = true;
    for (const earlier of independent) {
      await checkpoint(task, 'Looking for shared samples', done / studies.length);
      const shared = await sharedBy(core, earlier, later, task);
      if (shared.length > 0) notices.push(sharingNotice(earlier, later, shared, added.indexOf(later.name)));
      counts &&= isSlight(earlier, later, shared);
    }
    if (counts) independent.push(later);
  }
  return { independent, notices };
}
