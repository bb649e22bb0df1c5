import spikeMatrix from '../../../../public/golden-spike/matrix.tsv.gz?embedded';
import spikeSamples from '../../../../public/golden-spike/samples.tsv?embedded';
import spikeTruth from '../../../../public/golden-spike/true.txt?embedded';
import leukaemiaMatrix from '../../../../public/leukaemia/matrix.tsv.gz?embedded';
import leukaemiaSamples from '../../../../public/leukaemia/samples.tsv?embedded';
import ovarianMatrix from '../../../../public/ovarian/matrix.tsv.gz?embedded';
import ovarianSamples from '../../../../public/ovarian/samples.tsv?embedded';
import type { PartialSettings } from '../../../engine/analysis/settings.ts';
import { type InputFile, inputFile } from '../../../engine/files/input.ts';
import { embeddedBlob } from '../../embedded.ts';
import { openFiles } from '../../state/study.ts';
import { showView } from '../../state/views.ts';

export interface Example {
  title: string;
  summary: string;
  credit: string;
  /** The view that shows it best. */
  view: 'roc' | 'ranking';
  files: Record<string, string>;
  settings?: PartialSettings;
}

export const EXAMPLES = {
  ovarian: {
    title: 'Ovarian FFPE',
    summary: '129 tumours, each run twice on a NanoString panel. Go from raw counts to a paper’s figures.',
    credit: 'Talhouk et al. 2016, from the R package nanostringr (MIT)',
    view: 'ranking',
    files: { 'matrix.tsv.gz': ovarianMatrix, 'samples.tsv': ovarianSamples },
    settings: { comparison: { a: 'HGSC', b: 'CCC' } },
  },
  goldenSpike: {
    title: 'Golden Spike',
    summary: 'Three arrays against three, with 1,331 known answers. See which method finds them.',
    credit: 'Choe et al. 2005, from the R package st (GPL-3.0-or-later)',
    view: 'roc',
    files: { 'matrix.tsv.gz': spikeMatrix, 'samples.tsv': spikeSamples, 'true.txt': spikeTruth },
  },
  leukaemia: {
    title: 'Leukaemia',
    summary: '24 patients with the BCR/ABL fusion against 24 without. Explore a real ranking.',
    credit: 'Chiaretti et al. 2004, from the R package ALL (Artistic-2.0)',
    view: 'ranking',
    files: { 'matrix.tsv.gz': leukaemiaMatrix, 'samples.tsv': leukaemiaSamples },
  },
} satisfies Record<string, Example>;

/** The matrix comes first. */
export const filesOf = ({ files }: Example): InputFile[] =>
  Object.entries(files).map(([name, id]) => inputFile(name, embeddedBlob(id)));

export async function openExample(example: Example): Promise<void> {
  if (await openFiles(filesOf(example), { title: example.title, settings: example.settings ?? {}, saved: true }))
    showView(example.view);
}
