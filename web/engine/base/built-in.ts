import { gunzipSync } from 'fflate';

/** The files of public/genes, which scripts/genes.R writes. */
export type BuiltInName = 'names' | 'hallmark' | 'reactome' | 'go-bp';

/** Gives a file's bytes, from wherever the page or the package keeps them. */
export type BuiltInFiles = (name: BuiltInName) => Promise<Uint8Array>;

export async function unpack<T>(files: BuiltInFiles, name: BuiltInName): Promise<T> {
  return JSON.parse(new TextDecoder().decode(gunzipSync(await files(name))));
}
