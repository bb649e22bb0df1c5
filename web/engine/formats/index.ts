import type { TextFile } from '../files/text/text-file.ts';
import type { Reading } from '../plan/reading.ts';
import { delimitedLayout } from './delimited.ts';
import { gctLayout, isGct } from './gct.ts';
import { findGeoTable, geoLayout, isGeo } from './geo.ts';
import type { Layout } from './layout.ts';
import { isRcc, rccLayout } from './nanostring.ts';

/** How to read a text file as a matrix. Undefined if it has no table of numbers. */
export async function layoutOf(text: TextFile, reading: Partial<Reading>): Promise<Layout | undefined> {
  if (isGeo(text)) return geoLayout(await findGeoTable(text), reading);
  if (isGct(text)) return gctLayout(text, reading);
  if (isRcc(text)) return rccLayout(text);
  return delimitedLayout(await text.through((reading.headerLine ?? 0) + 1), reading);
}
