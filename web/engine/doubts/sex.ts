// Sex from XIST and the Y genes, against the sheet: a check on each sample's identity.

import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { keep } from '../base/memo.ts';
import { featureNamer } from '../base/named.ts';
import { counted, listed, quoted } from '../base/text.ts';
import { soundsLikeSex } from '../model/column-names.ts';
import { type Prepared, rowsNamed, type SampleFlag } from '../prepare/prepared.ts';
import type { Dataset, SheetColumn } from '../read/study.ts';

const SEX_GENES = /^(XIST|RPS4Y1|DDX3Y|KDM5D|EIF2S3Y|EIF1AY|UTY|USP9Y)$/i;

export async function sexRows(dataset: Dataset, prepared: Prepared): Promise<Record<'xist' | 'y', Uint32Array>> {
  const [rows, nameOf] = [await rowsNamed(dataset, prepared, SEX_GENES), featureNamer(dataset)];
  const isXist = (row: number): boolean => /^XIST$/i.test(nameOf(prepared.description.features[row] ?? 0));
  return { xist: rows.filter(isXist), y: rows.filter((row) => !isXist(row)) };
}

/** Numbers are left alone, since sheets differ in which sex is 1. */
function sexStated(label = ''): string | undefined {
  if (/^(f|female|woman|women)$/i.test(label)) return 'female';
  return /^(m|male|man|men)$/i.test(label) ? 'male' : undefined;
}

export interface SexCheck {
  /** By prepared column; undefined where it is unclear. */
  shown: (string | undefined)[];
  /** The sheet's column that it was checked against, if any gives the sex in words. */
  stated: string | undefined;
  flags: SampleFlag[];
  findings: Finding[];
}

/** Undefined where the values show no sample's sex. */
export async function checkSex(
  core: Core,
  { dataset, sheet, prepared }: { dataset: Dataset; sheet: SheetColumn[]; prepared: Prepared },
): Promise<SexCheck | undefined> {
  const signs = await keep(prepared, ['sex', dataset.symbols?.length], {}, async () => {
    const rows = await sexRows(dataset, prepared);
    return core.sexShown(prepared.values, rows.xist, rows.y);
  });
  if (!signs.some(Boolean)) return undefined;
  const shown = Array.from(signs, (sign) => ['female', undefined, 'male'][sign + 1]);
  const stated = sheet.find(({ name }) => soundsLikeSex(name));
  const both = Array.from(prepared.description.samples).flatMap((at, column) => {
    const [said, seen] = [sexStated(stated?.values[at]), shown[column]];
    return said && seen ? [{ column, sample: dataset.samples[at] ?? '', said, seen }] : [];
  });
  const wrong = both.filter(({ said, seen }) => said !== seen);
  const agreement: Finding = {
    level: 'info',
    kind: 'sex-agrees',
    text: `XIST and the Y genes agree with the column ${quoted(stated?.name ?? '')} in all ${counted(both.length, 'sample')} whose sex they show.`,
  };
  const each = wrong.map(({ sample, said, seen }) => `${sample} (${said} in the sheet, ${seen} by its genes)`);
  const finding: Finding = {
    level: 'warning',
    kind: 'sex',
    text: `XIST and the Y genes contradict the column ${quoted(stated?.name ?? '')} for ${listed(each)}. Samples may have been mixed up.`,
    facts: { samples: wrong.map(({ sample }) => sample) },
    remedies: wrong.slice(0, 4).map(({ sample }) => ({
      label: `Exclude ${sample}`,
      add: { 'preparation.excluded': { sample, reason: 'sex differs from the sheet' } },
    })),
  };
  return {
    shown,
    stated: both.length > 0 ? stated?.name : undefined,
    flags: wrong.map(({ column, said, seen }) => ({
      column,
      summary: 'sex differs from the sheet',
      reason: `The sheet says ${said}, but XIST and the Y genes say ${seen}.`,
    })),
    findings: wrong.length > 0 ? [finding] : both.length > 0 ? [agreement] : [],
  };
}
