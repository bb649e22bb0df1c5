// cBioPortal's clinical sheets. Above the header are four lines of display names, descriptions, types and priorities.
import { isComment } from '../files/text/text-file.ts';
import type { Format } from './format.ts';
import { guessDelimiter } from './table/shape.ts';
import { sheetFrom } from './table/sheet.ts';

export const cbioportalSheet: Format = {
  name: 'cBioPortal clinical data',
  byProducts: /(^|\/)(data_(mutations|sv|fusions|timeline|gene_panel|resource)\w*\.txt|data_\w+\.seg)$/,
  recognise({ text }) {
    if (/^(cancer_study_identifier|type_of_cancer) ?:/m.test(text.opening))
      return { kind: 'notes', label: 'cBioPortal metadata' };
    if (!/^"?#(.*\b(STRING|NUMBER|BOOLEAN)\b|Patient Identifier)/im.test(text.opening)) return undefined;
    const delimiter = guessDelimiter(text);
    const header = text
      .rows(delimiter)
      .find((row) => !isComment(row) && row.cells.some((cell) => /^PATIENT_ID$/i.test(cell)));
    return (
      header && {
        kind: 'samples',
        sheet: async () => sheetFrom((await text.whole()).rows(delimiter, header.line, 2 ** 31)),
      }
    );
  },
};
