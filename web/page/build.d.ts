// What scripts/vite.page.ts supplies.
declare module '*?base85' {
  const bytes: string;
  export default bytes;
}

declare module '*?gzip-base85' {
  const bytes: string;
  export default bytes;
}

/** In base 64. */
declare module '*?pdf-font' {
  const bytes: string;
  export default bytes;
}

declare module 'changedpi' {
  export function changeDpiBlob(image: Blob, dotsPerInch: number): Promise<Blob>;
}

declare module 'subset-font' {
  export default function subsetFont(font: Uint8Array, text: string, options: object): Promise<Buffer>;
}

declare module '*?worker&inline&packed' {
  const script: string;
  export default script;
}
