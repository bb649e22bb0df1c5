// 400 real genes, to stand as the ids of the small study.

import { geneTable } from '../../web/engine/genes/table.ts';
import { builtInSets } from '../../web/engine/sets/collections.ts';
import { sharedCore } from '../../web/node/core.ts';

const core = await sharedCore();
export const { human, mouse } = await geneTable(core);
const hallmark = await builtInSets(core, 'hallmark');
const rowsOf = (members) => Array.from(members);
const hypoxia = rowsOf(hallmark.members[hallmark.names.indexOf('HALLMARK_HYPOXIA')]);
const isPlain = (row) => /^\d+$/.test(human.ensembl[row]) && mouse.human.includes(row);
/** The raised genes, which come first, are of hypoxia. */
export const genes = [...hypoxia.filter(isPlain).slice(0, 20), ...new Set(hallmark.members.flatMap(rowsOf))]
  .filter((row, i) => i < 20 || (i % 8 === 0 && !hypoxia.includes(row) && isPlain(row)))
  .slice(0, 400);

export const NAMES = {
  symbols: (row) => human.symbol[row],
  entrez: (row) => human.entrez[row],
  ensembl: (row) => `ENSG${human.ensembl[row].padStart(11, '0')}.7`,
  mouse: (row) => mouse.symbol[mouse.human.indexOf(row)],
};

const line = (name, members) => [name, 'na', ...members].join('\t');
export const gmtOf = (name) =>
  [line('raised', genes.slice(0, 20).map(name)), line('other', genes.slice(50, 90).map(name))].join('\n');
