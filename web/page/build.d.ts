// What scripts/vite.page.ts supplies. An embedded file is known by the id of its element.
declare module '*?embedded' {
  const id: string;
  export default id;
}

declare module '*?gzip-embedded' {
  const id: string;
  export default id;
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
  const id: string;
  export default id;
}
