// Chips of one family often share a size (HG-U133A and HG-U133B do), so only names tell their CDFs apart.
import { baseName } from '../../files/input.ts';

const words = (name: string): string[] => name.toLowerCase().match(/[a-z0-9]+/g) ?? [];

/** A chip type without case, punctuation or a first version's mark, all of which vary between its CDFs. */
export const chipKey = (name: string): string => words(name).join('').replace(/v1$/, '');

/** True when some run of whole words spells the chip type, as in "HGU133Plus2_Hs_ENTREZG" or "GPL96_HG-U133A.cdf". */
function mentions(name: string, chipType: string): boolean {
  const parts = words(name.slice(0, 256));
  const wanted = chipKey(chipType);
  return parts.some((_, from) => parts.some((_, to) => chipKey(parts.slice(from, to + 1).join('')) === wanted));
}

const FAMILY_LETTERS = 4;

/** Whether a CDF is for a chip type, going by the name recorded in it (a binary one has none) and its file's name. */
export function cdfIsFor(chipType: string, recordedName: string, path: string): 'yes' | 'no' | 'unknown' {
  if (!chipKey(chipType)) return 'unknown';
  const fileName = baseName(path);
  if (mentions(recordedName || fileName, chipType)) return 'yes';
  if (recordedName) return mentions(fileName, chipType) ? 'unknown' : 'no';
  return chipKey(fileName).startsWith(chipKey(chipType).slice(0, FAMILY_LETTERS)) ? 'no' : 'unknown';
}
