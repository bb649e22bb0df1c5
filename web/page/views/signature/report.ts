import { signatureOf } from '../../../engine/analysis/signature.ts';
import { signatureMethods } from '../../../engine/signature/methods-text.ts';
import { SIGNATURE_TABLES } from '../../../engine/signature/tables.ts';
import { describeSignature, RESEARCH_ONLY } from '../../../engine/signature/wording.ts';
import type { Section } from '../../report/section.ts';
import { assessmentBlocks, stabilityCharts } from './charts.ts';

export const section: Section = {
  title: 'Signature',
  order: 40,
  async write({ analysis, task }) {
    if (!analysis.settings.signature) return undefined;
    const signature = await signatureOf(analysis, task);
    const { select } = signature.settings;
    return {
      ...signatureMethods(signature, select === undefined ? undefined : analysis.method(select)),
      blocks: [
        ...signature.cautions.map(({ text }) => text),
        [...describeSignature(signature), RESEARCH_ONLY].join(' '),
        ...assessmentBlocks(signature.assessment),
        stabilityCharts(signature),
        { caption: 'The features of the signature.', table: SIGNATURE_TABLES.features(signature) },
      ],
    };
  },
};
