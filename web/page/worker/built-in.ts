import goBp from '../../../public/genes/go-bp.json.gz?embedded';
import hallmark from '../../../public/genes/hallmark.json.gz?embedded';
import names from '../../../public/genes/names.json.gz?embedded';
import reactome from '../../../public/genes/reactome.json.gz?embedded';
import type { BuiltInFiles } from '../../engine/base/built-in.ts';
import { unpacked } from '../embedded.ts';

const FILES = { names, hallmark, reactome, 'go-bp': goBp };

export const builtInFiles: BuiltInFiles = (name) => unpacked(FILES[name], 'application/json').text();
